import { Connection } from "./connection.ts";

/** The address of the session bus, if the environment gives one. */
export function sessionBusAddress(): string | undefined {
  const runtime = Deno.env.get("XDG_RUNTIME_DIR");
  return Deno.env.get("DBUS_SESSION_BUS_ADDRESS") || (runtime ? `unix:path=${runtime}/bus` : undefined);
}

/** Connects to the user's session bus. One is never started: apps would not be on it. */
export function openSessionBus(): Connection | undefined {
  const address = sessionBusAddress();
  return address ? Connection.open(address) : undefined;
}

export function openSystemBus(): Connection | undefined {
  return Connection.open(Deno.env.get("DBUS_SYSTEM_BUS_ADDRESS") || "unix:path=/var/run/dbus/system_bus_socket");
}
