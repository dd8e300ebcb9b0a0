import { dataFolder } from "./core/base/home.ts";
import { runMain, runWorker, type Wiring } from "./core/app/tray_process.ts";
import { loadPlatform } from "./ffi/mod.ts";

const wire = async (): Promise<Wiring> => ({ home: dataFolder(), platform: await loadPlatform() });

if ("WorkerGlobalScope" in globalThis) runWorker(globalThis as unknown as Worker, wire);
else if (Deno.args[0]) await runMain(await wire(), JSON.parse(Deno.args[0]!), import.meta.url);
