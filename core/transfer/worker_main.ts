/** The second thread of an import. It answers each job in the order they come. workshop.ts is its other side. */

import { parentPort } from "node:worker_threads";
import { type JobInput, type JobName, runJob } from "./jobs.ts";

parentPort!.on("message", (jobs: Map<JobName, JobInput<JobName>>) => {
  for (const [name, input] of jobs) parentPort!.postMessage(runJob(name, input));
});
