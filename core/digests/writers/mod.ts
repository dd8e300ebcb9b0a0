/** The writers that are models or commands. */

import { dirname, join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { MINUTE_MS, SECOND_MS } from "../../base/time/mod.ts";
import { shortDuration } from "../../base/wording.ts";
import { makePrivateFolder } from "../../base/home.ts";
import { jobFolder, removeJobFolder, whileDigestsStand } from "../folder.ts";
import type { DigestDraft } from "../sections.ts";
import { countCall, updateState } from "../state.ts";
import { programFor } from "./presets.ts";
import { runWriter, type WriterProgram } from "./process.ts";
import { type Brief, inline, instructionsFor, materialFor } from "./prompt.ts";
import { draftOf } from "./reply.ts";
import type { Job } from "../guard.ts";

/** A local model is slower. */
const TIME_LIMITS_MS = { program: 3 * MINUTE_MS, ollama: 10 * MINUTE_MS };
const PROGRAM_CHARS = 48_000;
/** Full-width forms, which a model reads as the signs themselves and its program does not act on. */
const HARMLESS_SIGNS = { "@": "＠", "$": "＄" };

function furnish(cwd: string, { files = {}, links = {} }: WriterProgram): void {
  makePrivateFolder(cwd);
  for (const name of Object.keys({ ...files, ...links })) makePrivateFolder(dirname(join(cwd, name)));
  for (const [name, text] of Object.entries(files)) Deno.writeTextFileSync(join(cwd, name), text, { mode: 0o600 });
  for (const [name, target] of Object.entries(links)) Deno.symlinkSync(target, join(cwd, name));
}

async function askProgram(job: Job, instructions: string, material: string, signal: AbortSignal): Promise<string> {
  const { home } = job.context;
  const cwd = jobFolder(home);
  function run(program: WriterProgram, prompt = ""): Promise<string> {
    job.guard.unlessCancelled(() => furnish(cwd, program));
    return runWriter(program, { cwd, prompt, material, signal });
  }
  try {
    const program = await programFor(job.settings.digests, { cwd, run });
    const prompt = `${instructions}\n\n${material}\n`;
    const sign = program.mentionSign;
    if (!sign) return await run(program, prompt);
    const reply = await run(program, prompt.replaceAll(sign, HARMLESS_SIGNS[sign]));
    return reply.split(HARMLESS_SIGNS[sign]).join(sign);
  } finally {
    whileDigestsStand(home, () => removeJobFolder(home));
  }
}

/** The draft that the chosen writer makes. Throws a Cancelled, or a UserError that holds no captured text. */
export async function askWriter(job: Job, brief: Brief, builtin: DigestDraft): Promise<DigestDraft> {
  const { context: { home, now }, settings: { digests: { writer, model } }, guard } = job;
  const instructions = instructionsFor(brief);
  const materials = materialFor(brief, PROGRAM_CHARS);
  guard.unlessCancelled(() => updateState(home, (state) => countCall(state, now())));

  const late = new AbortController();
  const limitMs = job.timeLimitMs ?? TIME_LIMITS_MS[writer === "ollama" ? "ollama" : "program"];
  const tooSlow = `The writer timed out: it gave no digest within ${
    shortDuration(limitMs / SECOND_MS)
  }, and was ended.`;
  const timer = setTimeout(() => late.abort(new UserError(tooSlow)), limitMs);
  const signal = AbortSignal.any([guard.signal, late.signal]);
  try {
    const materialOf = (chars: number): string => inline(materialFor(brief, chars));
    const reply = writer === "ollama"
      ? await (await import("./ollama.ts")).askOllama({ model, instructions, materialOf, signal })
      : await askProgram(job, instructions, inline(materials), signal);
    const [main, prior] = materials;
    const given = { own: instructions + main!.text, prior: prior?.text, maySuggest: brief.maySuggest };
    return draftOf(reply, { ...given, needsForm: writer !== "command" }, builtin);
  } finally {
    clearTimeout(timer);
  }
}
