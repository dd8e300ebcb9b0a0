import { METHODS } from "./methods.ts";
import { CALLBACKS, LIBRARIES, type Library, load, NIL, type Ref } from "./symbols.ts";
import type { NativeSystem } from "./system.ts";

type Methods = Deno.StaticForeignLibraryInterface<typeof METHODS>;
type Method = keyof Methods;
type Arguments<M extends Method> = Parameters<Methods[M]> extends [unknown, unknown, ...infer Rest] ? Rest : never;

export const YES = 1;
export const NO = 0;
/** The type encoding of a method that takes one object and returns nothing. */
const ACTION_TYPES = "v@:@";

/** An object with one method, written in JavaScript. */
export interface ActionTarget {
  object: Ref;
  /** The caller owns `object` and releases it. Nothing may send it the message after this. */
  close(): void;
}

/** `text` as UTF-8 with a closing NUL. */
export function cString(text: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(`${text}\0`);
}

/** Sends Objective-C messages. Call it inside a scope of Cf, which has the autorelease pool. */
export class Objc {
  readonly #runtime: Library<"libobjc">;
  readonly #methods: Methods;

  constructor(system: NativeSystem) {
    load(system, "AppKit");
    this.#runtime = load(system, "libobjc");
    this.#methods = system.open(LIBRARIES.libobjc.path, METHODS);
  }

  /** Sends `method` to `receiver`. */
  send<M extends Method>(receiver: Ref, method: M, ...args: Arguments<M>): ReturnType<Methods[M]> {
    const send = this.#methods[method] as (...args: unknown[]) => ReturnType<Methods[M]>;
    return send(receiver, this.selector(method.slice(method.indexOf(" ") + 1, -1)), ...args);
  }

  /** Sends a class method to the class that it names. */
  call<M extends Method & `+${string}`>(method: M, ...args: Arguments<M>): ReturnType<Methods[M]> {
    return this.send(this.#class(method.slice("+[".length, method.indexOf(" "))), method, ...args);
  }

  /** A new object, which the caller owns; nil if the initialiser refuses. */
  make<M extends Method & `${string} init${string}`>(className: string, init: M, ...args: Arguments<M>): Ref {
    return this.send(this.send(this.#class(className), "+[NSObject alloc]"), init, ...args) as Ref;
  }

  selector(name: string): Ref {
    return this.#runtime.sel_registerName(cString(name));
  }

  /** An object of a new class whose method `selector` calls `action`. */
  target(selector: string, action: (sender: Ref) => void): ActionTarget {
    const callback = new Deno.UnsafeCallback(CALLBACKS.action, (_self, _selector, sender) => action(sender));
    const name = `Daybook${crypto.randomUUID().replaceAll("-", "")}`;
    const made = this.#runtime.objc_allocateClassPair(this.#class("NSObject"), cString(name), 0n);
    this.#runtime.class_addMethod(made, this.selector(selector), callback.pointer, cString(ACTION_TYPES));
    this.#runtime.objc_registerClassPair(made);
    return { object: this.make(name, "-[NSObject init]"), close: () => callback.close() };
  }

  #class(name: string): Ref {
    const found = this.#runtime.objc_getClass(cString(name));
    if (found === NIL) throw new Error(`This macOS has no class ${name}.`);
    return found;
  }
}
