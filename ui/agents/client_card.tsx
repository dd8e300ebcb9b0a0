/** What one client may do. Its limits outlast its scopes, so that turning it on again gives it no more than before. */

import type { JSX } from "preact";
import type { Client } from "../../core/operations/agents.ts";
import type { GrantScope } from "../../core/agents/scopes.ts";
import type { App } from "../../core/model.ts";
import { call, type Input } from "../api.ts";
import { Chips } from "../components/chips.tsx";
import { Button, Field, Segments, Switch } from "../components/controls.tsx";
import { act, ask, offerUndo } from "../components/feedback.tsx";
import { Row, Section } from "../components/layout.tsx";
import { Menu } from "../components/menu.tsx";
import { moment, sentence } from "../format.ts";
import { devices, refresh } from "../live.ts";

/** The limit that is offered to a client that has none. */
export const ONLY_A_WEEK = { label: "Let it see only the last 7 days", lookBack: "7d" };

const READS_THE_PAST: GrantScope[] = ["activity.read", "screenshots.read"];

function Limits({ client: { client, lookBack, apps }, used }: { client: Client; used: App[] }): JSX.Element {
  async function limit(limits: Omit<Input<"grant">, "client">): Promise<void> {
    await call("grant", { client, ...limits });
    await refresh();
    const before = "apps" in limits ? { apps: apps ?? null } : { lookBack: lookBack ?? null };
    offerUndo(`The limits of ${client} are changed.`, () => call("grant", { client, ...before }));
  }
  const choose = (apps: string[] | null): Promise<void> => act(() => limit({ apps }));
  const chips = apps?.map((id) => ({
    key: id,
    text: used.find((app) => app.id === id)?.name ?? id,
    remove: () => choose(apps.filter((app) => app !== id)),
  }));
  const others = used.filter(({ id, name }) => !apps?.includes(id) && !apps?.includes(name));
  return (
    <>
      <Row title="How far back" note="Such as 8h or 7d.">
        <Field
          label="How far back"
          value={lookBack ?? ""}
          placeholder="All history"
          onSave={(text) => limit({ lookBack: /^\s*(all\s*)?$/i.test(text) ? null : text })}
        />
      </Row>
      <div>
        <Row
          title="Which apps"
          note={apps?.length === 0 ? "None is chosen, so it sees nothing." : "Whose history it may see."}
        >
          <Segments
            label="Which apps"
            value={Boolean(apps)}
            options={[[false, "All apps"], [true, "Only those I choose"]] as const}
            onChange={(only) => only !== Boolean(apps) && choose(only ? [] : null)}
          />
        </Row>
        {apps && chips && (
          <div class="cluster granted-apps">
            <Chips items={chips} />
            {others.length > 0 && (
              <Menu items={others.map(({ id, name }) => ({ label: name, run: () => choose([...apps, id]) }))}>
                Add an app
              </Menu>
            )}
          </div>
        )}
      </div>
    </>
  );
}

function Devices({ client, devices: granted = [] }: Client): JSX.Element {
  function turn(name: string, on: boolean): Promise<void> {
    const others = granted.filter((other) => other !== name);
    return act(() => call("grant", { client, devices: on ? [...others, name] : others }));
  }
  return (
    <>
      {devices.value.map((name) => (
        <Row key={name} title={`Read the history of ${name} too`} note="Within the same limits.">
          <Switch
            label={`Device ${name}`}
            checked={granted.includes(name)}
            onChange={(on) =>
              turn(name, on)}
          />
        </Row>
      ))}
    </>
  );
}

/** Asks first if the scope would open all of history to the client. */
async function grantScope({ client, lookBack, apps }: Client, scope: GrantScope, meaning: string): Promise<void> {
  const unlimited = READS_THE_PAST.includes(scope) && !lookBack && !apps;
  const reply = !unlimited ? { option: false } : await ask({
    title: `Open all of your history to ${client}?`,
    body: <p>It could {meaning}, of every app and however old. What it reads goes to its provider.</p>,
    action: "Allow",
    option: ONLY_A_WEEK.label,
  });
  if (reply) await call("grant", { client, scope, lookBack: reply.option ? ONLY_A_WEEK.lookBack : undefined });
}

async function revokeAll({ client, scopes }: Client): Promise<void> {
  for (const scope of scopes) await call("revoke", { client, scope });
  offerUndo(`${client} may no longer do anything.`, async () => {
    for (const scope of scopes) await call("grant", { client, scope });
  });
}

export function ClientCard(
  { client, scopes, used }: { client: Client; scopes: Record<GrantScope, string>; used: App[] },
): JSX.Element {
  const turn = (scope: GrantScope, on: boolean): Promise<void> =>
    act(() => on ? grantScope(client, scope, scopes[scope]) : call("revoke", { client: client.client, scope }));
  return (
    <Section
      title={client.client}
      note={client.lastCall ? `Last call: ${moment(client.lastCall)}` : "It has not called yet."}
      actions={
        <Button disabled={!client.scopes.length} onClick={() => act(() => revokeAll(client))}>Revoke all</Button>
      }
    >
      {(Object.keys(scopes) as GrantScope[]).map((scope) => (
        <Row key={scope} title={sentence(scopes[scope])}>
          <Switch label={scope} checked={client.scopes.includes(scope)} onChange={(on) => turn(scope, on)} />
        </Row>
      ))}
      <Devices {...client} />
      <Limits client={client} used={used} />
    </Section>
  );
}
