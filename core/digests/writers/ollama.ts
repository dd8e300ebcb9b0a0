/** Ollama's HTTP API. Nothing is sent unless both the server and the model are on this computer. */

import { request } from "node:http";
import { connect, isIPv4 } from "node:net";
import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import { complaintIn } from "./complaint.ts";

const USUAL_PORT = "11434";
const HTTP_PORT = 80;
const MAX_ANSWER_CHARS = 8 * 1024 * 1024;
const NOT_FOUND = 404;
/** Ollama's own default is too short for the material. */
const CONTEXT_TOKENS = 16_384;
/** Thoughts count as part of the answer, and some models cannot be kept from thinking. */
const ANSWER_SHARE = 1 / 4;
const MOST_CHARS = 20_000;
const LEAST_CHARS = 500;
const TOO_LONG = /(?:exceeds|longer than).*context/i;
const THIS_COMPUTER = ["localhost", "0.0.0.0", "[::]"];

const modelSchema = z.object({
  name: z.string().default(""),
  remote_host: z.string().optional(),
  remote_model: z.string().optional(),
  capabilities: z.array(z.string()).optional(),
});
type Model = z.output<typeof modelSchema>;

const answerSchema = modelSchema.extend({
  error: z.string().optional(),
  done_reason: z.string().optional(),
  details: z.object({ family: z.string().optional() }).optional(),
  model_info: z.record(z.string(), z.unknown()).nullish(),
  models: z.array(modelSchema).nullish(),
  message: z.object({ content: z.string() }).optional(),
});
type Answer = z.output<typeof answerSchema> & { status: number };

/** The address that the value of OLLAMA_HOST names. Throws a UserError unless it is loopback. */
export function ollamaAddress(value = ""): URL {
  const typed = value.trim().replace(/^["']|["']$/g, "").replace(/^(?=:\d|$)/, "127.0.0.1").replace(/^::1?$/, "[$&]");
  const hasScheme = typed.includes("://");
  const url = URL.parse(hasScheme ? typed : `http://${typed}`);
  if (url && THIS_COMPUTER.includes(url.hostname)) url.hostname = "127.0.0.1";
  const isLoopback = url && (url.hostname === "[::1]" || (isIPv4(url.hostname) && url.hostname.startsWith("127.")));
  if (!isLoopback || url.protocol !== "http:") {
    throw new UserError("OLLAMA_HOST is not a plain HTTP address on this computer, so nothing was sent. Unset it.");
  }
  if (!hasScheme && !/:\d+(?:\/|$)/.test(typed)) url.port = USUAL_PORT;
  return url;
}

/** `fetch` follows redirects and obeys HTTP_PROXY, as may Node's agents, so the connection is made here. */
async function call(address: URL, path: string, signal: AbortSignal, body?: object): Promise<Answer> {
  const url = new URL(`${address.pathname.replace(/\/$/, "")}/api/${path}`, address.origin);
  const options = { method: body ? "POST" : "GET", headers: { "Content-Type": "application/json" }, signal };
  const createConnection = () => connect(Number(url.port || HTTP_PORT), url.hostname.replace(/[[\]]/g, ""));
  let text = "";
  let status = 0;
  try {
    await new Promise((resolve, reject) => {
      const sent = request(url, { ...options, createConnection }, (response) => {
        status = response.statusCode!;
        response.setEncoding("utf8").on("end", resolve).on("error", reject)
          .on("data", (part) => (text += part).length > MAX_ANSWER_CHARS && sent.destroy());
      });
      sent.on("error", reject).end(body && JSON.stringify(body));
    });
    return status === NOT_FOUND && !text.startsWith("{")
      ? { name: "", status }
      : { ...answerSchema.parse(JSON.parse(text)), status };
  } catch {
    signal.throwIfAborted();
    throw new UserError(
      status
        ? `What answers at ${address.host} does not speak Ollama's API (HTTP ${status}). Check OLLAMA_HOST.`
        : `Ollama does not answer at ${address.host}. Start it, or choose another digests.writer.`,
    );
  }
}

const isRemote = ({ name, remote_host, remote_model }: Model): boolean =>
  Boolean(remote_host || remote_model) || /[:-]cloud$/i.test(name);

/** `wanted`, or if that is empty the first local model that can write. */
async function localModel(address: URL, wanted: string, signal: AbortSignal): Promise<Answer> {
  async function ask(path: string, body?: object): Promise<Answer> {
    const answer = await call(address, path, signal, body);
    if (!answer.error || answer.status === NOT_FOUND) return answer;
    throw new UserError(`Ollama could not say where its model runs (HTTP ${answer.status}), so nothing was sent.`);
  }
  const listed = (await ask("tags")).models ?? [];
  const isCloud = (name: string): boolean =>
    isRemote({ name }) || listed.some((model) => isRemote(model) && [name, `${name}:latest`].includes(model.name));
  for (const name of (wanted ? [wanted] : listed.map(({ name }) => name)).filter((name) => !isCloud(name))) {
    const shown = await ask("show", { model: name });
    if (!isRemote(shown) && (wanted || shown.capabilities?.includes("completion") !== false)) return { ...shown, name };
  }
  throw new UserError(
    wanted
      ? `Ollama runs ${wanted} in the cloud, so nothing was sent. Name a local model in digests.model.`
      : "Ollama has no local model that writes text. Get one with `ollama pull`, and name it in digests.model.",
  );
}

/** More tokens than `text` is likely to be: words are cheap, while digits, signs and other scripts are not. */
function tokensAtMost(text: string): number {
  const inWords = text.match(/ ?[a-z]{3,}/g)?.join("").length ?? 0;
  return new TextEncoder().encode(text).length - inWords * 2 / 3;
}

/** Ollama holds a context to the length that the model was trained with, whatever is asked for. */
function contextTokens({ model_info: info }: Answer): number {
  const trained = Number(info?.[`${info["general.architecture"]}.context_length`]);
  return Math.min(CONTEXT_TOKENS, trained || CONTEXT_TOKENS);
}

interface Question {
  model: string;
  instructions: string;
  /** The material, cut to about so many characters. */
  materialOf(chars: number): string;
  signal: AbortSignal;
}

function contentOf({ status, error, message, done_reason }: Answer, material: string): string {
  if (done_reason === "length") {
    throw new UserError("Ollama's model ran out of room before it ended the digest. Name another in digests.model.");
  }
  if (message && !error) return message.content;
  const remedy = status === NOT_FOUND ? " `ollama pull` gets the model that digests.model names." : "";
  throw new UserError(`Ollama gave no digest (HTTP ${status}).${complaintIn(error ?? "", material)}${remedy}`);
}

/**
 * What the model answers. Throws the reason of `signal`, or a UserError.
 *
 * Left to itself, Ollama drops the start of a prompt that is too long, which is where the rules are. So the material is
 * cut until it should fit, and cut again if Ollama refuses it, as versions since 0.12.6 can be asked to.
 */
export async function askOllama({ model: wanted, instructions, materialOf, signal }: Question): Promise<string> {
  const address = ollamaAddress(Deno.env.get("OLLAMA_HOST"));
  const model = await localModel(address, wanted, signal);
  const context = contextTokens(model);
  const answerTokens = Math.floor(context * ANSWER_SHARE);
  const room = context - answerTokens;
  // Lengths are compared, since the random marks of the fences change the estimate of the very same material.
  let refusedChars = Infinity;
  for (let chars = MOST_CHARS; chars >= LEAST_CHARS; chars *= 3 / 4) {
    const material = materialOf(chars);
    if (material.length >= refusedChars || tokensAtMost(instructions + material) > room) continue;
    const answer = await call(address, "chat", signal, {
      model: model.name,
      messages: [{ role: "system", content: instructions }, { role: "user", content: material }],
      stream: false,
      // gpt-oss takes only a level, and ignores `false`.
      think: /^gpt-?oss$/.test(model.details?.family ?? "") ? "low" : false,
      truncate: false,
      shift: false,
      options: { num_ctx: context, num_predict: answerTokens },
    });
    if (!TOO_LONG.test(answer.error ?? "")) return contentOf(answer, material);
    refusedChars = material.length;
  }
  throw new UserError(`The context of ${model.name} is too short for a digest. Name another model in digests.model.`);
}
