/** The C library of the fake Mac. An app's `files` are the paths that it has open, or null if macOS will not say. */

import { Buffer } from "node:buffer";

const bytesOf = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

const stringAt = (pointer) => new Deno.UnsafePointerView(pointer).getCString();

function stringsIn(array) {
  const table = new Deno.UnsafePointerView(Deno.UnsafePointer.of(array));
  const strings = [];
  while (table.getPointer(strings.length * 8)) strings.push(stringAt(table.getPointer(strings.length * 8)));
  return strings;
}

function ownFiles() {
  return [...Deno.readDirSync("/proc/self/fd")].flatMap(({ name }) => {
    try {
      return [Deno.readLinkSync(`/proc/self/fd/${name}`)];
    } catch {
      return [];
    }
  });
}

export function libSystem(mac) {
  /** Descriptor 0 is a pipe, and the files follow it. */
  let listed = [];
  let attributes;
  return {
    pthread_main_np: () => Number(mac.mainThread),
    posix_spawnattr_init() {
      attributes = {};
      mac.handles.add(attributes);
      return 0;
    },
    posix_spawnattr_setflags(_attributes, flags) {
      attributes.replaces = flags === 0x40;
      return 0;
    },
    responsibility_spawnattrs_setdisclaim(_attributes, disclaim) {
      attributes.answersForItself = disclaim === 1;
      return 0;
    },
    posix_spawnattr_destroy: () => mac.handles.delete(attributes) ? 0 : 22,
    /** Notes the program in `mac.spawned`. The real one does not return once it has replaced the process. */
    posix_spawn(_pid, path, _actions, _attributes, argv, env) {
      mac.spawned = {
        ...attributes,
        path: stringAt(Deno.UnsafePointer.of(path)),
        argv: stringsIn(argv),
        env: stringsIn(env),
      };
      return mac.spawnError ?? 0;
    },
    proc_pidinfo(pid, flavor, _argument, buffer, size) {
      const { files = [] } = pid === Deno.pid ? { files: ownFiles() } : mac.apps.find((app) => app.pid === pid);
      if (flavor !== 1 || !files) return 0;
      listed = [undefined, ...files];
      if (!buffer) return (listed.length + 20) * 8;
      const entries = Buffer.from(Int32Array.from(listed.flatMap((path, fd) => [fd, path ? 1 : 6])).buffer);
      return entries.copy(bytesOf(buffer), 0, 0, size);
    },
    proc_pidfdinfo(_pid, fd, flavor, buffer, size) {
      if (flavor !== 2 || size < 1200 || !listed[fd]) return 0;
      bytesOf(buffer).fill(1).write(`${listed[fd]}\0`, 24 + 152);
      return 1200;
    },
  };
}
