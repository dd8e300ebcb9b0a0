import { type Command, InvalidArgumentError } from "commander";
import type { Device } from "../devices/registry.ts";
import { define, print, type Register } from "./command.ts";

const operations = () => import("../operations/devices/manage.ts");

/** `devices` and its subcommands. */
export const register: Register = (program, context, servers) => {
  const example = "devices add laptop --ssh me@laptop";
  const devices = define(program, "devices", "ask your other computers, over your own SSH", example);
  const list = async (_options: unknown, command: Command): Promise<void> =>
    print(command, await (await operations()).listDevices(context, {}), renderDevices);
  devices.action(list);
  define(devices, "list", "show the devices", "devices list").action(list);

  define(devices, "add", "test a computer and add it", example)
    .argument("<name>", "what --device will call it")
    .requiredOption("--ssh <host>", "as ssh takes it: a host, user@host or a name from your ssh configuration")
    .option("--command <command>", "how its shell starts daybook (default: daybook)")
    .option("--timeout <seconds>", "how long to wait for it to connect, and for an answer (default: 5)", seconds)
    .action(async (name: string, options, command: Command) => {
      const device = { name, ssh: options.ssh, command: options.command, timeoutSeconds: options.timeout };
      print(command, await (await operations()).addDevice(context, device), ({ name, version, state, readOnly }) => {
        const access = readOnly ? " It lets this computer only read." : "";
        return `Added ${name}: daybook ${version}, state ${state}.${access} Ask it with --device ${name}.`;
      });
    });

  define(devices, "remove", "forget a device; its history stays on it", "devices remove laptop")
    .argument("<name>", "as printed by devices list")
    .action(async (name: string, _options, command: Command) => {
      print(
        command,
        await (await operations()).removeDevice(context, { name }),
        ({ removed }) => `Removed ${removed}.`,
      );
    });

  define(devices, "serve", "answer another computer on stdio; its ssh runs this", "devices serve --read-only")
    .option("--read-only", "answer only about history and status")
    .action(({ readOnly }) => servers.device(context, Boolean(readOnly)));
};

function seconds(text: string): number {
  const number = parseFloat(/^\s*([\d.]+)\s*s?\s*$/i.exec(text)?.[1] ?? "");
  if (Number.isNaN(number)) throw new InvalidArgumentError("Give a number of seconds.");
  return number;
}

function renderDevices({ devices }: { devices: Device[] }): string {
  if (!devices.length) return "There are no devices. `daybook devices add NAME --ssh HOST` adds one.";
  const width = Math.max(...devices.map(({ name }) => name.length));
  return devices.map(({ name, ssh, command }) => `${name.padEnd(width)}  ${ssh}${command ? `  ${command}` : ""}`)
    .join("\n");
}
