import type { Handle } from "../native/abi.ts";
import { user32 } from "../native/libraries.ts";

/** The only version of the icon format that there is. */
const ICON_FORMAT = 0x30000;

/** An icon made from a PNG file, which lasts until `scope` ends. `metric` is the SM_ value that gives its size. */
export function loadIcon(scope: DisposableStack, path: string, metric: number): Handle {
  const user = user32();
  const png = Deno.readFileSync(path);
  const size = user.GetSystemMetrics(metric);
  const icon = user.CreateIconFromResourceEx(png, png.length, 1, ICON_FORMAT, size, size, 0);
  if (!icon) throw new Error(`Windows could not make an icon of ${path}.`);
  scope.defer(() => user.DestroyIcon(icon));
  return icon;
}
