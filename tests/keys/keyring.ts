/** A private bus on which a real GNOME Keyring can be started, locked and stopped. */

import { session } from "../support/desktop_session.ts";
import { until } from "../support/scratch.ts";

const PASSWORD = "not a secret";
const LOGIN = "/org/freedesktop/secrets/collection/login";

/** Adds the keyring to a `session()` or `desktop()` whose bus is running. */
export function keyringOn(box) {
  const bus = (name, path, method, ...args) =>
    box.attempt("gdbus", "call", "--session", "--dest", name, "--object-path", path, "--method", method, ...args);
  const isRunning = async () =>
    await bus("org.freedesktop.DBus", "/", "org.freedesktop.DBus.NameHasOwner", "org.freedesktop.secrets") ===
      "(true,)";
  let daemon;

  async function stop() {
    await daemon?.stop();
    await until("the keyring to go", async () => !await isRunning());
  }

  /** Starts it as a login does, which unlocks it. */
  async function start() {
    await stop();
    daemon = box.launch(["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"], {
      stdin: "piped",
    });
    await new Blob([PASSWORD]).stream().pipeTo(daemon.child.stdin);
    await until("the keyring", isRunning);
  }

  const lock = () =>
    bus("org.freedesktop.secrets", "/org/freedesktop/secrets", "org.freedesktop.Secret.Service.Lock", `['${LOGIN}']`);
  return { start, stop, lock, signal: (name) => Deno.kill(daemon.pid, name) };
}

/** A scratch HOME with a bus and no display. */
export async function withKeyring() {
  const box = session();
  await box.startBus();
  return { ...box, keyring: keyringOn(box) };
}
