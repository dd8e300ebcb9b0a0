/** Running a writer as a child process, and leaving nothing of it running. */

import { basename } from "node:path";
import { UserError } from "../../base/errors.ts";
import { complaintIn } from "./complaint.ts";

export interface WriterProgram {
  argv: string[];
  /** The text of the files that it needs, by their paths within its folder. */
  files?: Record<string, string>;
  /** The targets of the links that it needs, likewise. */
  links?: Record<string, string>;
  env?: Record<string, string>;
  /** In a prompt, this sign makes it attach the file or skill that is named next. */
  mentionSign?: "@" | "$";
}

/** What a preset is set up from. */
export interface Setup {
  /** The job's folder. */
  cwd: string;
  modelFlags: string[];
  /** What a program prints when it is run in that folder with no input. */
  run(program: WriterProgram): Promise<string>;
}

/** The start of an answer is kept, with room for Codex's list of models, and the end of the complaints. */
const KEPT_CHARS = 8 * 1024 * 1024;
const KEPT_COMPLAINT_CHARS = 256 * 1024;
/** A writer that prints more than this is taken to be endless. */
const ENDLESS_CHARS = 32 * 1024 * 1024;
/** How long output is waited for after the end, which a process that left the group may hold open. */
const DRAIN_MS = 1000;
const WINDOWS = Deno.build.os === "windows";

function start({ argv: [program, ...args], env }: WriterProgram, cwd: string): Deno.ChildProcess {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  // What it puts in temporary files then lies in the data folder, and goes with the job.
  const usual = { NO_COLOR: "1", TMPDIR: cwd, TMP: cwd, TEMP: cwd };
  try {
    return new Deno.Command(program!, { args, cwd, env: { ...usual, ...env }, detached: !WINDOWS, ...pipes })
      .spawn();
  } catch (error) {
    const why = error instanceof Deno.errors.NotFound ? "was not found" : "cannot be run";
    throw new UserError(
      `The writer ${basename(program!)} ${why}. Install it on daybook's PATH, give its full path in digests.command, ` +
        "or choose another digests.writer.",
    );
  }
}

function killGroup({ pid }: Deno.ChildProcess): void {
  try {
    if (WINDOWS) new Deno.Command("taskkill", { args: ["/pid", `${pid}`, "/t", "/f"] }).outputSync();
    else Deno.kill(-pid, "SIGKILL");
  } catch {
    // All of it has ended already.
  }
}

/** What the program prints when given `prompt`. Throws the reason of `signal`, or a UserError if the program fails. */
export async function runWriter(
  program: WriterProgram,
  { cwd, prompt, material, signal }: { cwd: string; prompt: string; material: string; signal: AbortSignal },
): Promise<string> {
  signal.throwIfAborted();
  const child = start(program, cwd);
  const kill = (): void => killGroup(child);
  signal.addEventListener("abort", kill);
  const ended = new AbortController();
  const printed = { answer: "", complaints: "", chars: 0 };
  const read = (stream: ReadableStream<Uint8Array<ArrayBuffer>>, keep: (text: string) => void): Promise<void> =>
    stream.pipeThrough(new TextDecoderStream()).pipeTo(
      new WritableStream({ write: (text) => (printed.chars += text.length) > ENDLESS_CHARS ? kill() : keep(text) }),
      ended,
    );
  const pipes = Promise.allSettled([
    new Blob([prompt]).stream().pipeTo(child.stdin, ended),
    read(child.stdout, (text) => printed.answer += text.slice(0, KEPT_CHARS - printed.answer.length)),
    read(child.stderr, (text) => printed.complaints = (printed.complaints + text).slice(-KEPT_COMPLAINT_CHARS)),
  ]);
  const status = await child.status;
  signal.removeEventListener("abort", kill);
  // Windows knows a process's children only while it lives, and may by now have given its id to another.
  if (!WINDOWS) kill();
  const timer = setTimeout(() => ended.abort(), DRAIN_MS);
  await Promise.race([pipes, new Promise((resolve) => ended.signal.addEventListener("abort", resolve))]);
  clearTimeout(timer);

  signal.throwIfAborted();
  const name = `The writer ${basename(program.argv[0]!)}`;
  if (printed.chars > ENDLESS_CHARS) throw new UserError(`${name} would not stop printing, and was ended.`);
  if (status.success) return printed.answer;
  const how = status.signal ? `was ended by ${status.signal}` : `failed with exit code ${status.code}`;
  throw new UserError(`${name} ${how}.${complaintIn(printed.complaints, material, printed.answer)}`);
}
