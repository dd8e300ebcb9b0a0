import { join } from "node:path";
import { ifExists, readText } from "../../../core/base/files.ts";
import { openSessionBus } from "../native/dbus/buses.ts";
import type { Connection } from "../native/dbus/connection.ts";
import { BUS, BUS_FACE, call, match } from "../native/dbus/standard.ts";
import { attempt, type Task } from "../native/dbus/task.ts";
import { string } from "../native/dbus/values.ts";
import { poll } from "../native/libc.ts";
import { commandOf } from "../native/process.ts";
import { runtimeFolder } from "../native/xdg.ts";
import { kwinScript } from "./integration_paths.ts";
import { ReportedWindows } from "./reported_windows.ts";

const KWIN = "org.kde.KWin";
/** A process's copy of the script is named after its pid and its name on the bus. */
const COPY = /^daybook-kwin-(\d+)-.*\.js$/;

function scripting(member: string, ...args: string[]): Task<unknown> {
  return attempt(call({ bus: KWIN, path: "/Scripting" }, "org.kde.kwin.Scripting", member, ...args.map(string)));
}

function unload(connection: Connection, copy: string): void {
  connection.run(scripting("unloadScript", copy));
  ifExists(() => Deno.removeSync(join(runtimeFolder(), copy)));
}

/** A process that was killed has left its script running. */
function unloadOrphans(connection: Connection): void {
  for (const { name } of Deno.readDirSync(runtimeFolder())) {
    const pid = COPY.exec(name)?.[1];
    if (pid && !commandOf(Number(pid))) unload(connection, name);
  }
}

/** The windows of KWin, from a copy of integrations/kwin/windows.js that runs for as long as this is open. */
export class KWinWindows extends ReportedWindows {
  #copy: string;
  #ended = false;

  /** `kwin` is KWin's unique name, since anything on the bus could send a report. */
  private constructor(private readonly connection: Connection, private readonly kwin: string, script: string) {
    super("kwin");
    this.#copy = `daybook-kwin-${Deno.pid}-${connection.name}.js`;
    const path = join(runtimeFolder(), this.#copy);
    connection.acceptedFace = "daybook.Windows";
    connection.run(attempt(match({ sender: BUS_FACE, member: "NameOwnerChanged", arg0: KWIN })));
    unloadOrphans(connection);
    Deno.writeTextFileSync(path, `const RECIPIENT = ${JSON.stringify(connection.name)};\n${script}`, { mode: 0o600 });
    connection.run(scripting("loadScript", path, this.#copy));
    connection.run(scripting("start"));
  }

  static open(): KWinWindows | undefined {
    const script = readText(kwinScript());
    const connection = script ? openSessionBus() : undefined;
    const kwin = connection?.run(attempt(call(BUS, BUS_FACE, "GetNameOwner", string(KWIN))));
    if (script && connection && typeof kwin === "string") {
      return new KWinWindows(connection, kwin, script).whenReporting();
    }
    connection?.close();
  }

  get descriptor(): number {
    return this.connection.descriptor;
  }

  get connected(): boolean {
    return !this.#ended && this.connection.connected;
  }

  close(): void {
    unload(this.connection, this.#copy);
    this.connection.close();
  }

  protected receive(timeoutMs: number): string | undefined {
    const { connection } = this;
    if (timeoutMs && !connection.holds(() => true)) poll([this.descriptor], timeoutMs);
    connection.receive();
    const messages = connection.takeSignals();
    const restarted = messages.some(({ member }) => member === "NameOwnerChanged");
    const uninstalled = !ifExists(() => Deno.statSync(kwinScript()));
    this.#ended ||= restarted || uninstalled;
    return messages.findLast(({ bus }) => bus === this.kwin)?.args[0] as string | undefined;
  }
}
