/** The connection to a device: one `ssh`, which is kept for as long as this process lives. */

import { jsonLine } from "../base/lines.ts";
import { sleep } from "../base/sleep.ts";
import { SECOND_MS } from "../base/time/mod.ts";
import { DeviceError, whyNoGreeting } from "./failure.ts";
import {
  boundedLines,
  type Greeting,
  greetingSchema,
  LineTooLong,
  MAX_REPLY_BYTES,
  PROTOCOL,
  readLine,
  type Reply,
  replySchema,
  type Request,
} from "./protocol.ts";
import type { Device } from "./registry.ts";

/** How long a device has to connect, and then for each answer. */
const TIMEOUT_SECONDS = 5;
/** A device that was silent is not waited for again so soon, or each key of a search would wait for it. */
const REST_MS = 15_000;
/** A login script may print this many lines before daybook starts. */
const MAX_STRAY_LINES = 200;
const STDERR_CHARS = 2000;
/** A shared connection of ssh's may hold the error stream open, so its end is awaited only briefly. */
const LAST_WORDS_MS = 200;

/** None of these touches a check of the host or the user. The user's own forwardings are not daybook's to open. */
const SSH_OPTIONS = [
  "BatchMode=yes",
  "ClearAllForwardings=yes",
  "RemoteCommand=none",
  "ServerAliveInterval=10",
  "ServerAliveCountMax=3",
];

function startSsh({ name, ssh, command = "daybook" }: Device): Deno.ChildProcess {
  try {
    return new Deno.Command("ssh", {
      args: [
        "-T",
        "-a",
        "-x",
        ...SSH_OPTIONS.flatMap((option) => ["-o", option]),
        "--",
        ssh,
        `${command} devices serve`,
      ],
      // BatchMode does not reach the ssh of a jump host, so that is left with no terminal and no dialog to ask in.
      env: { SSH_ASKPASS_REQUIRE: "never" },
      detached: true,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    throw new DeviceError(name, "cannot be reached, because ssh is not installed on this computer.");
  }
}

export class Link {
  readonly greeting: Promise<Greeting>;
  readonly #device: Device;
  readonly #child: Deno.ChildProcess;
  readonly #writer: WritableStreamDefaultWriter<Uint8Array>;
  readonly #lines: AsyncGenerator<string>;
  readonly #stderrRead: Promise<void>;
  #stderr = "";
  /** Answers come in the order of the requests, so each waits for the one before. */
  #turn: Promise<unknown> = Promise.resolve();
  #failure?: DeviceError;
  #usableUntil = Infinity;

  constructor(device: Device) {
    this.#device = device;
    this.#child = startSsh(device);
    this.#writer = this.#child.stdin.getWriter();
    this.#lines = boundedLines(this.#child.stdout, MAX_REPLY_BYTES);
    this.#stderrRead = this.#readStderr();
    this.#child.status.then(() => this.#failure ?? (this.#usableUntil = 0));
    // Only the timer of an open request keeps this process alive. When it ends, ssh sees its input end.
    this.#child.unref();
    this.greeting = this.#within(undefined, () => this.#readGreeting());
  }

  /** Whether a new link should take its place. */
  get spent(): boolean {
    return performance.now() >= this.#usableUntil;
  }

  /** The device's answer, not yet validated. Throws a DeviceError if there is none. */
  async ask(request: Request, seconds?: number): Promise<unknown> {
    // Nothing is sent before the greeting, since whatever else might be listening could be a shell.
    await this.greeting;
    // A write fails only if ssh has ended, which the read reports.
    this.#writer.write(jsonLine(request)).catch(() => {});
    const reading = this.#turn.then(() => this.#within(seconds, () => this.#readReply()));
    this.#turn = reading.catch(() => {});
    const reply = await reading;
    if ("error" in reply) throw new DeviceError(this.#device.name, "could not do that. It says:", reply.error);
    return reply.answer;
  }

  close(): void {
    this.#fail("was disconnected.");
  }

  async #readStderr(): Promise<void> {
    for await (const text of this.#child.stderr.pipeThrough(new TextDecoderStream())) {
      this.#stderr = (this.#stderr + text).slice(-STDERR_CHARS);
    }
  }

  async #readGreeting(): Promise<Greeting> {
    for (let stray = 0; stray <= MAX_STRAY_LINES; stray++) {
      const { done, value } = await this.#lines.next();
      if (done) {
        const { code } = await this.#child.status;
        await Promise.race([this.#stderrRead, sleep(LAST_WORDS_MS)]);
        throw this.#fail(whyNoGreeting(code, this.#stderr), this.#stderr);
      }
      const greeting = readLine(greetingSchema, value);
      if (greeting?.daybook === PROTOCOL) return greeting;
      if (!greeting) continue;
      throw this.#fail(
        greeting.daybook < PROTOCOL
          ? "has a daybook that is too old. Upgrade it there."
          : "has a newer daybook, which this one cannot talk to. Upgrade it here.",
      );
    }
    throw this.#fail("answers with something other than daybook.");
  }

  async #readReply(): Promise<Reply> {
    const { done, value } = await this.#lines.next();
    if (done) throw this.#fail("lost the connection before it had answered.");
    const reply = readLine(replySchema, value);
    if (!reply) throw this.#fail("gave an answer that is not valid.");
    return reply;
  }

  async #within<T>(seconds: number | undefined, read: () => Promise<T>): Promise<T> {
    if (this.#failure) throw this.#failure;
    seconds ??= this.#device.timeoutSeconds ?? TIMEOUT_SECONDS;
    const late = Promise.withResolvers<never>();
    const giveUp = (): void => late.reject(this.#fail(`did not answer within ${seconds} s.`, "", REST_MS));
    const timer = setTimeout(giveUp, seconds * SECOND_MS);
    try {
      return await Promise.race([read(), late.promise]);
    } catch (error) {
      throw error instanceof LineTooLong ? this.#fail("gave an answer that is too large. Ask for less.") : error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Ends the link. Every request on it fails for the first reason given. */
  #fail(cause: string, said?: string, restMs = 0): DeviceError {
    if (this.#failure) return this.#failure;
    this.#usableUntil = performance.now() + restMs;
    this.#writer.close().catch(() => {});
    try {
      this.#child.kill();
    } catch {
      // It has ended already.
    }
    return this.#failure = new DeviceError(this.#device.name, cause, said);
  }
}

const links = new Map<string, { settings: string; link: Link }>();

/** The open link to `device`, or a new one. */
export function linkTo(device: Device): Link {
  const settings = JSON.stringify(device);
  const kept = links.get(device.name);
  if (kept?.settings === settings && !kept.link.spent) return kept.link;
  if (kept && kept.settings !== settings) kept.link.close();
  const link = new Link(device);
  links.set(device.name, { settings, link });
  return link;
}
