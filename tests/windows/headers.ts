/** Has the C++ compiler compare every constant, structure, function, slot and GUID of ffi/windows with the headers. */

import assert from "node:assert/strict";
import { join } from "node:path";
import * as constants from "../../ffi/windows/native/constants.ts";
import * as com from "../../ffi/windows/native/interfaces.ts";
import * as libraries from "../../ffi/windows/native/libraries.ts";
import * as structs from "../../ffi/windows/native/structs.ts";

const HEADERS =
  "windows winternl restartmanager oleacc shlobj sddl aclapi tlhelp32 wtsapi32 powrprof uiautomation uiautomationcoreapi";
const FLAGS = `-w -fpermissive -fms-extensions -fshort-wchar -nostdinc -D_WIN32 -D_WIN64 -D__MINGW32__
  -D__MINGW64__ -D__cdecl= -D__stdcall= -D__declspec(x)= -DCINTERFACE -Dnew=fresh`.split(/\s+/);

/** `widths` gives a function's result and parameters as one digit each: the size in which Windows passes it. */
const PRELUDE = `
template <class T> constexpr int width = sizeof(T) > 8 ? 8 : sizeof(T);
template <> constexpr int width<void> = 0;
template <class R, class... A> constexpr long long widths(R (*)(A...)) {
  long long digits = width<R>;
  ((digits = digits * 10 + width<A>), ...);
  return digits;
}`;

const WIDTHS = { void: 0, u16: 2, i32: 4, u32: 4, u64: 8, usize: 8, isize: 8, buffer: 8, function: 8 };
const widths = (...types) => `${BigInt(types.map((type) => WIDTHS[type]).join(""))}LL`;

/** Each claim that ffi/windows makes of the headers, as `[name, C++ expression]`. */
function claims() {
  const { CLASSES: _classes, declare: _declare, ...interfaces } = com;
  return [
    ...Object.entries(constants).map(([name, value]) => [name, `(int)(long long)(${name}) == ${value | 0}LL`]),
    ...Object.entries(structs).flatMap(([name, { size, fields }]) => [
      [name, `sizeof(${name}) == ${size}`],
      ...Object.entries(fields).map(([field, [offset, width]]) => [
        `${name}.${field}`,
        `__builtin_offsetof(${name}, ${field}) == ${offset} && sizeof(((${name} *)0)->${field}) == ${width}`,
      ]),
    ]),
    ...Object.values(libraries).flatMap(({ symbols }) => Object.entries(symbols))
      .map(([name, { result, parameters }]) => [name, `widths(&${name}) == ${widths(result, ...parameters)}`]),
    ...Object.entries(interfaces).flatMap(([name, { methods }]) =>
      Object.entries(methods).map(([method, [slot, ...parameters]]) => [
        `${name}.${method}`,
        `__builtin_offsetof(${name}Vtbl, ${method}) == ${slot * 8} &&
         widths(decltype(${name}Vtbl::${method})(0)) == ${widths("i32", "usize", ...parameters)}`,
      ])
    ),
  ];
}

function compile(include, source, ...flags) {
  const own = new Deno.Command("g++", { args: ["-print-file-name=include"] }).outputSync().stdout;
  const args = [...FLAGS, `-I${include}`, `-I${new TextDecoder().decode(own).trim()}`, ...flags, "-o-", source];
  const { success, stdout, stderr } = new Deno.Command("g++", { args }).outputSync();
  assert.ok(success, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

/** Checks the claims whose name passes `covers` against the MinGW-w64 headers in `include`. */
export function checkHeaders(include, covers) {
  const folder = Deno.makeTempDirSync({ prefix: "daybook-headers-" });
  try {
    const source = join(folder, "claims.cc");
    const tests = [["a wrong claim", "sizeof(POINT) == 9"], ...claims().filter(([name]) => covers(name))];
    const lines = [
      ...HEADERS.split(" ").map((name) => `#include <${name}.h>`),
      PRELUDE,
      // Some constants are pointers, which static_assert refuses; so the optimiser drops each claim that holds.
      `void check() { ${tests.map(([name, test]) => `if (!(${test})) asm("# wrong: ${name}");`).join("\n")} }`,
    ];
    Deno.writeTextFileSync(source, lines.join("\n"));
    assert.deepEqual(compile(include, source, "-S", "-O1").match(/(?<=# wrong: ).*/g), ["a wrong claim"]);

    const output = compile(include, source, "-E", "-P", "-DINITGUID");
    const guids = new Map(
      [...output.matchAll(/GUID[^;=]*? (\w+) = \{([^;]*)\};/g)].map(([, name, parts]) => {
        const digits = parts.match(/\w+/g).map((part, at) =>
          parseInt(part).toString(16).padStart([8, 4, 4][at] ?? 2, "0")
        );
        return [name, digits.join("")];
      }),
    );
    const ours = Object.entries(com).flatMap(([name, { iid }]) => iid ? [[`IID_${name}`, iid]] : []);
    for (const [name, guid] of [...ours, ...Object.entries(com.CLASSES)].filter(([name]) => covers(name))) {
      assert.equal(guid.replaceAll("-", ""), guids.get(name), name);
    }
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}
