import type { JSX } from "preact";
import { device, showDevice } from "../api.ts";
import { devices } from "../live.ts";

/** Chooses whose history the viewer shows. It is drawn only for a user who has added a device. */
export function DevicePicker(): JSX.Element | null {
  if (!device && !devices.value.length) return null;
  const names = new Set([...devices.value, ...device && device !== "all" ? [device] : []]);
  return (
    <select
      class="device-picker"
      aria-label="Computer"
      value={device ?? ""}
      onChange={({ currentTarget: { value } }) => showDevice(value || undefined)}
    >
      <option value="">This computer</option>
      {[...names].map((name) => <option key={name} value={name}>{name}</option>)}
      <option value="all">All computers</option>
    </select>
  );
}
