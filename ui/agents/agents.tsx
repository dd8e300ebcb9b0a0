/** Which agents may ask, what each may do, and what they have asked. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { LogEntry } from "../../core/agents/audit.ts";
import type { Client } from "../../core/operations/agents.ts";
import type { GrantScope } from "../../core/agents/scopes.ts";
import type { App } from "../../core/model.ts";
import { call, type Input } from "../api.ts";
import { Button, Chip, Field, Segments, Switch } from "../components/controls.tsx";
import { act, copy } from "../components/feedback.tsx";
import { Loaded, Page, Row, Section } from "../components/layout.tsx";
import { Menu } from "../components/menu.tsx";
import { moment, sentence, stretch } from "../format.ts";
import { refresh } from "../live.ts";
import { useAnswer } from "../use_answer.ts";

const CALLS_PER_PAGE = 30;
const INSTALLABLE = { claude: "Claude Code", codex: "Codex", gemini: "Gemini CLI", cursor: "Cursor" };

function Limits({ client: { client, lookBack, apps }, used }: { client: Client; used: App[] }): JSX.Element {
  const limit = (limits: Omit<Input<"grant">, "client">): Promise<unknown> => call("grant", { client, ...limits });
  const choose = (apps: string[] | null): Promise<void> => act(() => limit({ apps }));
  const nameOf = (id: string): string => used.find((app) => app.id === id)?.name ?? id;
  const others = used.filter(({ id, name }) => !apps?.includes(id) && !apps?.includes(name));
  return (
    <>
      <Row title="How far back" note="Such as 8h or 7d.">
        <Field
          label="How far back"
          value={lookBack ?? ""}
          placeholder="All history"
          onSave={(text) => limit({ lookBack: /^\s*(all\s*)?$/i.test(text) ? null : text }).then(refresh)}
        />
      </Row>
      <div>
        <Row title="Which apps" note={apps?.length === 0 && "None is chosen, so it sees nothing."}>
          <Segments
            label="Which apps"
            value={Boolean(apps)}
            options={[[false, "All apps"], [true, "Only those I choose"]] as const}
            onChange={(only) => choose(only ? apps ?? [] : null)}
          />
        </Row>
        {apps && (
          <div class="cluster granted-apps">
            {apps.map((id) => (
              <Chip
                key={id}
                label={`Remove ${nameOf(id)}`}
                onRemove={() => choose(apps.filter((app) => app !== id))}
              >
                {nameOf(id)}
              </Chip>
            ))}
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

function ClientCard(
  { client, scopes, used }: { client: Client; scopes: Record<GrantScope, string>; used: App[] },
): JSX.Element {
  const name = client.client;
  const revokeAll = (): Promise<void> => act(() => call("revoke", { client: name }));
  return (
    <Section
      title={name}
      note={client.lastCall ? `Last call: ${moment(client.lastCall)}` : "It has not called yet."}
      actions={client.scopes.length > 0 && <Button onClick={revokeAll}>Revoke all</Button>}
    >
      {(Object.keys(scopes) as GrantScope[]).map((scope) => (
        <Row key={scope} title={sentence(scopes[scope])} note={scope}>
          <Switch
            label={scope}
            checked={client.scopes.includes(scope)}
            onChange={(on) =>
              act(() =>
                call(on ? "grant" : "revoke", { client: name, scope })
              )}
          />
        </Row>
      ))}
      <Limits client={client} used={used} />
    </Section>
  );
}

function Call({ entry: { ts, client, tool, outcome, range, id, terms = {} } }: { entry: LogEntry }): JSX.Element {
  const details = [
    ...Object.entries(terms).map(([key, term]) => `${key} “${term}”`),
    ...id === undefined ? [] : [`entry ${id}`],
    ...range ? [Date.parse(range.since) <= 0 ? "all history" : stretch(range.since, range.until)] : [],
  ];
  return (
    <Row title={`${client} · ${tool}`} note={details.length > 0 && <bdi>{details.join(" · ")}</bdi>}>
      {outcome !== "answered" && <span class="call-outcome">{sentence(outcome)}</span>}
      <time class="muted figure" dateTime={ts}>{moment(ts)}</time>
    </Row>
  );
}

function Log(): JSX.Element {
  const [limit, setLimit] = useState(CALLS_PER_PAGE);
  return (
    <Section
      title="What they asked"
      note="Answers are not kept. Erasing any history also erases the search terms here."
    >
      <Loaded answer={useAnswer("agentLog", { limit }, { live: true })} lines={3}>
        {({ entries, limited }) => (
          <>
            {entries.map((entry, at) => <Call key={at} entry={entry} />)}
            {!entries.length && <Row title="Nothing yet" note="Every call is listed here, refused ones too." />}
            {limited && (
              <div class="more">
                <Button onClick={() => setLimit(limit * 2)}>Show older calls</Button>
              </div>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Connect({ clients }: { clients: Client[] }): JSX.Element {
  const commands = Object.entries(INSTALLABLE)
    .filter(([name]) => !clients.some(({ client, scopes }) => client === name && scopes.length))
    .map(([name, label]) => [label, `daybook agents install ${name}`] as const);
  return (
    <Section title="Connect an agent" note="Run one of these in a terminal. It shows what it will change, and asks.">
      {commands.map(([label, command]) => (
        <Row key={label} title={label} note={<code>{command}</code>}>
          <Button
            look="quiet"
            icon="copy"
            label={`Copy the command for ${label}`}
            onClick={() => copy(command)}
          />
        </Row>
      ))}
      <Row
        title="Any other MCP client"
        note={
          <>
            Have it start <code>daybook mcp --client NAME</code>. It appears here at its first call.
          </>
        }
      />
    </Section>
  );
}

export function Agents(): JSX.Element {
  const used = useAnswer("apps", { since: "30d" }).data?.apps ?? [];
  return (
    <Page
      title="Agents"
      lead="What an agent reads goes to its provider. Grants bind its tools; a program that runs as you can read the files regardless."
    >
      <Loaded answer={useAnswer("listClients", {}, { live: true })}>
        {({ clients, scopes }) => (
          <>
            {clients.map((client) => <ClientCard key={client.client} client={client} scopes={scopes} used={used} />)}
            <Connect clients={clients} />
          </>
        )}
      </Loaded>
      <Log />
    </Page>
  );
}
