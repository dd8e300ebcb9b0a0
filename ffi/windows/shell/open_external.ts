import { UserError } from "../../../core/base/errors.ts";
import { wide } from "../native/abi.ts";
import { enterApartment } from "../native/com.ts";
import * as C from "../native/constants.ts";
import { shell32 } from "../native/libraries.ts";

/** ShellExecute's answers up to this are errors. */
const LAST_ERROR = 32n;

/** Opens a URL in the default browser, or a folder in Explorer. */
export function openExternal(target: string): void {
  using scope = new DisposableStack();
  enterApartment(scope, C.COINIT_APARTMENTTHREADED);
  const result = shell32().ShellExecuteW(0n, wide("open"), wide(target), null, null, C.SW_SHOWNORMAL);
  if (result <= LAST_ERROR) throw new UserError(`Windows has no app that opens it (error ${result}).`);
}
