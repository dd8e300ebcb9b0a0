import { UserError } from "../../core/base/errors.ts";
import { wide, wideAt } from "./native/abi.ts";
import * as C from "./native/constants.ts";
import { advapi32, kernel32 } from "./native/libraries.ts";
import { userSid } from "./native/process.ts";

/** The access list in a security descriptor as text, without the flag that Windows adds when it stores one. */
function rulesIn(scope: DisposableStack, descriptor: bigint): string | undefined {
  const text = new BigUint64Array(1);
  const convert = advapi32().ConvertSecurityDescriptorToStringSecurityDescriptorW;
  if (!convert(descriptor, C.SDDL_REVISION_1, C.DACL_SECURITY_INFORMATION, text, null)) return undefined;
  scope.defer(() => kernel32().LocalFree(text[0]!));
  return wideAt(text[0]!).replace(/^D:PAI/, "D:P");
}

function hasRules(scope: DisposableStack, folder: string, wanted: bigint): boolean {
  const present = new BigUint64Array(1);
  const what = C.DACL_SECURITY_INFORMATION;
  const status = advapi32().GetNamedSecurityInfoW(wide(folder), C.SE_FILE_OBJECT, what, 0n, 0n, 0n, 0n, present);
  if (status !== C.ERROR_SUCCESS) return false;
  scope.defer(() => kernel32().LocalFree(present[0]!));
  const rules = rulesIn(scope, present[0]!);
  return rules !== undefined && rules === rulesIn(scope, wanted);
}

/** A security descriptor that gives access to this user alone. It lasts as long as `scope`. */
export function ownerOnly(scope: DisposableStack): bigint {
  const descriptor = new BigUint64Array(1);
  const rules = wide(`D:P(A;OICI;FA;;;${userSid()})`);
  if (!advapi32().ConvertStringSecurityDescriptorToSecurityDescriptorW(rules, C.SDDL_REVISION_1, descriptor, null)) {
    throw new Error("Windows refused daybook's access rules.");
  }
  return scope.adopt(descriptor[0]!, kernel32().LocalFree);
}

/** Gives this user alone access to `folder` and to all that is or will be in it, whatever its parent allows. */
export function protectFolder(folder: string): void {
  using scope = new DisposableStack();
  const api = advapi32();
  const descriptor = ownerOnly(scope);
  const list = new BigUint64Array(1);
  const flag = new Int32Array(1);
  // Setting the list visits every file in the folder.
  if (hasRules(scope, folder, descriptor)) return;
  api.GetSecurityDescriptorDacl(descriptor, flag, list, flag);
  const what = (C.DACL_SECURITY_INFORMATION | C.PROTECTED_DACL_SECURITY_INFORMATION) >>> 0;
  const status = api.SetNamedSecurityInfoW(wide(folder), C.SE_FILE_OBJECT, what, 0n, 0n, list[0]!, 0n);
  if (status !== C.ERROR_SUCCESS) {
    throw new UserError(
      `${folder} cannot be made private (Windows error ${status}). Set DAYBOOK_HOME to a folder of yours on an NTFS drive.`,
    );
  }
}
