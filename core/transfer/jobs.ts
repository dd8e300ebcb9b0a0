/** The parts of an import that take most of its time. Each depends on its input alone, so any thread can do it. */

import { packBlock } from "../store/mod.ts";
import { prepare } from "./prepare.ts";

export const JOBS = { prepare, packBlock };

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<typeof JOBS[Name]>[0];
export type JobOutput<Name extends JobName> = ReturnType<typeof JOBS[Name]>;

export function runJob<Name extends JobName>(name: Name, input: JobInput<Name>): JobOutput<Name> {
  return JOBS[name](input as never) as JobOutput<Name>;
}
