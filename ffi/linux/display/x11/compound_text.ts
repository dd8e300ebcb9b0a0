/** COMPOUND_TEXT, in which xterm and other old programs give a title that Latin-1 cannot hold. Only Xlib decodes it. */

import { ReadError } from "../../../../core/ports/observer.ts";
import { addressOf, stringAt } from "../../native/c.ts";

/** The Xlib symbols in use. */
export const XLIB_TEXT = {
  XOpenDisplay: { parameters: ["pointer"], result: "pointer" },
  XCloseDisplay: { parameters: ["pointer"], result: "i32" },
  Xutf8TextPropertyToTextList: { parameters: ["pointer", "buffer", "buffer", "buffer"], result: "i32" },
  XFreeStringList: { parameters: ["pointer"], result: "void" },
} as const satisfies Deno.ForeignLibraryInterface;

const BITS_PER_ITEM = 8n;

let library: Deno.DynamicLibrary<typeof XLIB_TEXT> | undefined;
/** The front window's title is read again and again. Holding the bytes here also keeps them alive during the call. */
let last: { bytes: Uint8Array<ArrayBuffer>; text?: string } | undefined;

function convert(bytes: Uint8Array<ArrayBuffer>, encodingAtom: number): string {
  library ??= Deno.dlopen("libX11.so.6", XLIB_TEXT);
  const xlib = library.symbols;
  // Xlib ends the process when a connection that it uses is lost, so it has one only for the length of this call.
  const display = xlib.XOpenDisplay(null);
  if (!display) throw new ReadError("the X server does not answer");
  // An XTextProperty is the value, its encoding, its format and its length.
  const property = new BigUint64Array([addressOf(bytes), BigInt(encodingAtom), BITS_PER_ITEM, BigInt(bytes.length)]);
  const listAddress = new BigUint64Array(1);
  const status = xlib.Xutf8TextPropertyToTextList(display, property, listAddress, new Int32Array(1));
  xlib.XCloseDisplay(display);
  // A title that cannot be decoded cannot be held against the rules.
  if (status < 0) throw new ReadError("the window's title cannot be decoded");
  const list = Deno.UnsafePointer.create(listAddress[0]!);
  const text = list ? stringAt(new Deno.UnsafePointerView(list).getPointer()) : "";
  xlib.XFreeStringList(list);
  return text;
}

/** The first string in a property whose type, `encodingAtom`, is COMPOUND_TEXT. */
export function decodeCompoundText(bytes: Uint8Array<ArrayBuffer>, encodingAtom: number): string {
  if (!last || `${last.bytes}` !== `${bytes}`) last = { bytes };
  last.text ??= convert(last.bytes, encodingAtom);
  return last.text;
}
