/** The second thread of an import. It answers each job in the order they come. workshop.ts is its other side. */

import { parentPort } from "node:worker_threads";
import { type JobInput, type JobName, runJob } from "./jobs.ts";

parentPort!.on("message", ({ name, input }: { name: JobName; input: JobInput<JobName> }) => {
  parentPort!.postMessage(runJob(name, input));
});
