/** The MCP server: the tool table on stdio. */

import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import process from "node:process";
import { PassThrough } from "node:stream";
import * as z from "zod";
import type { Context } from "../context.ts";
import { printError, UserError } from "../base/errors.ts";
import { VERSION } from "../base/version.ts";
import { callTool } from "./call.ts";
import { INSTRUCTIONS, readGuide } from "../agents/instructions.ts";
import { TOOLS } from "./tools/mod.ts";

const GUIDE = {
  uri: "daybook://guide",
  name: "guide",
  description: "How to ask daybook, and what it cannot see.",
  mimeType: "text/markdown",
};

function listTools(): Tool[] {
  return Object.entries(TOOLS).map(([name, { description, scope, changes, input }]) => ({
    name,
    description: scope ? `${description} Needs the scope ${scope}.` : description,
    inputSchema: z.toJSONSchema(input, { io: "input" }) as Tool["inputSchema"],
    annotations: { readOnlyHint: !changes, destructiveHint: false, openWorldHint: false },
  }));
}

/** The SDK's high-level server answers a call with bad arguments by itself, which would leave it out of the audit log. */
function createServer(context: Context, client: string): Server {
  const server = new Server({ name: "daybook", version: VERSION }, {
    capabilities: { tools: {}, resources: {} },
    instructions: `${INSTRUCTIONS}\n- The resource ${GUIDE.uri} is the full guide.`,
  });
  server.setRequestHandler("tools/list", () => ({ tools: listTools() }));
  server.setRequestHandler("tools/call", async ({ params }): Promise<CallToolResult> => {
    if (!Object.hasOwn(TOOLS, params.name)) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `The tools are ${Object.keys(TOOLS).join(", ")}.`);
    }
    const { text, image, outcome } = await callTool(context, client, params.name, params.arguments);
    return {
      content: [{ type: "text", text }, ...image ? [{ type: "image" as const, ...image }] : []],
      ...outcome !== "answered" && { isError: true },
    };
  });
  server.setRequestHandler("resources/list", () => ({ resources: [GUIDE] }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", ({ params: { uri } }) => {
    if (uri !== GUIDE.uri) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is only ${GUIDE.uri}.`);
    return { contents: [{ uri, mimeType: GUIDE.mimeType, text: readGuide() }] };
  });
  return server;
}

/** Starts to serve `client`. The process ends by itself once stdin has ended and every call has been answered. */
export function serveMcp(context: Context, client: string): void {
  // Shown the end of stdin, the transport would drop the answers that are still being made.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  const transport = new StdioServerTransport(input);
  let fault = "";
  process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => code === "EPIPE" && Deno.exit(0));
  serveStdio(() => createServer(context, client), { transport, onerror: ({ message }) => fault = message });
  // The transport pauses its input when it gives up, as it does at a message that is too large.
  input.once("pause", () => {
    printError(new UserError(`The connection was closed: ${fault}`));
    process.stdin.destroy();
  });
}
