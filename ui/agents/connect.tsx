import type { JSX } from "preact";
import type { Client } from "../../core/operations/agents.ts";
import { call } from "../api.ts";
import { Button } from "../components/controls.tsx";
import { act, ask } from "../components/feedback.tsx";
import { Row, Section } from "../components/layout.tsx";
import { ONLY_A_WEEK } from "./client_card.tsx";

const INSTALLABLE = { claude: "Claude Code", codex: "Codex", gemini: "Gemini CLI", cursor: "Cursor" };

/** Shows what would be changed and granted, and does it if the user agrees. */
async function connect(name: string): Promise<string | undefined> {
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

export function Connect({ clients }: { clients: Client[] }): JSX.Element {
  const other = (
    <>
      Give it <code>daybook mcp --client NAME</code> as its server. It appears here at its first call.
    </>
  );
  return (
    <Section title="Connect an agent" note="You are shown what will change, and asked first.">
      {Object.entries(INSTALLABLE).map(([name, label]) => (
        <Row key={name} title={label}>
          <Button label={`Connect ${label}`} onClick={() => act(() => connect(name))}>
            {clients.some(({ client, scopes }) => client === name && scopes.length) ? "Connect again…" : "Connect…"}
          </Button>
        </Row>
      ))}
      <Row title="Any other MCP client" note={other} />
    </Section>
  );
}
