import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { grant } from "../../core/operations/agents.ts";
import { selfCommand } from "../../core/base/install.ts";

/**
 * The SDK's client on `daybook mcp` of a `scratch()` or `desktop()`, as `client` and granted `scopes`. `server` is an
 * entry from an agent's settings to start instead. `call` resolves to `{text, isError, content, bytes}`.
 */
export async function connect(box, { client = "test", scopes = [], server = undefined, options = {} } = {}) {
  for (const scope of scopes) await grant(box.context, { client, scope });
  const [command, ...args] = selfCommand("cli", "mcp", ...client ? ["--client", client] : []);
  const sdk = new Client({ name: "claude", version: "1" }, options);
  await sdk.connect(new StdioClientTransport(server ?? { command, args, env: box.env }));
  return {
    sdk,
    async call(name, input = {}) {
      const result = await sdk.callTool({ name, arguments: input });
      const bytes = new TextEncoder().encode(JSON.stringify(result)).length;
      return { isError: false, ...result, text: result.content[0].text, bytes };
    },
    [Symbol.asyncDispose]: () => sdk.close(),
  };
}

/** The lines of an answer that are not inside a fence. */
export const unfenced = (text) => text.split("\n").filter((line) => !line.startsWith("┆ ")).join("\n");

/** The cursor that an answer offers, if it does. */
export const cursorOf = (text) => /cursor "(.+?)"/.exec(unfenced(text))?.[1];
