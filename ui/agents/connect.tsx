import type { JSX } from "preact";
import type { Client } from "../../core/operations/agents.ts";
import { call } from "../api.ts";
import { Button } from "../components/controls.tsx";
import { act, ask, copy } from "../components/feedback.tsx";
import { Row, Section } from "../components/layout.tsx";
import { ONLY_A_WEEK } from "./client_card.tsx";

const INSTALLABLE = { claude: "Claude Code", codex: "Codex", gemini: "Gemini CLI", cursor: "Cursor" };

/** Shows what would be changed and granted, and does it if the user agrees. */
export async function connect(name: string): Promise<string | undefined> {
  const { label, files, grant, consequence } = await call("installAgent", { name, dryRun: true });
  const body = (
    <>
      <p>{consequence}</p>
      <p>daybook adds itself to these files:</p>
      {files.map(({ path }) => (
        <p key={path}>
          <code>{path}</code>
        </p>
      ))}
    </>
  );
  const option = grant.lookBack ? undefined : ONLY_A_WEEK.label;
  const reply = await ask({ title: `Connect ${label}?`, body, action: "Connect", option });
  if (!reply) return undefined;
  await call("installAgent", { name, lookBack: reply.option ? ONLY_A_WEEK.lookBack : undefined });
  return `Restart ${label} to connect it.`;
}

/** Asks what a client is to be called, and shows what to put into its settings. */
async function showSettings(): Promise<void> {
  let client = "";
  const field = (
    <label class="entry-field">
      The name that it will have on this page
      <input type="text" placeholder="my-agent" onInput={(event) => client = event.currentTarget.value} />
    </label>
  );
  if (!await ask({ title: "Connect another client", body: field, action: "Next" })) return;
  const settings = JSON.stringify(await call("clientSettings", { client }), null, 2);
  const body = <pre class="client-settings" tabIndex={0}>{settings}</pre>;
  if (await ask({ title: "Add this to its MCP settings", body, action: "Copy" })) await copy(settings);
}

export function Connect({ clients }: { clients: Client[] }): JSX.Element {
  return (
    <Section title="Connect an agent" note="You are shown what will change, and asked first.">
      {Object.entries(INSTALLABLE).map(([name, label]) => (
        <Row key={name} title={label}>
          <Button label={`Connect ${label}`} onClick={() => act(() => connect(name))}>
            {clients.some(({ client, scopes }) => client === name && scopes.length) ? "Connect again…" : "Connect…"}
          </Button>
        </Row>
      ))}
      <Row
        title="Any other MCP client"
        note="It appears here at its first call, and may do nothing until you allow it."
      >
        <Button onClick={() => act(showSettings)}>Show its settings…</Button>
      </Row>
    </Section>
  );
}
