/** Reads Free Pascal's translations of Apple's headers, which Debian ships as fpc-source. */

import { join } from "node:path";

const ROOT = Deno.env.get("FPC_SOURCE") ?? "/usr/share/fpcsrc/3.2.2";
const UNITS = new RegExp(
  "^(AX|CF|CG|CarbonEvents|Events|MacTypes|MacErrors|MacOSXPosix|IOKitReturn|kern_return|HIAccessibility|SecBase).*\\.pas$",
);
/** What the types that depend on the processor are on a 64-bit Mac, and the types of the language itself. */
const BASIC = {
  u8: "boolean objcbool cbool",
  i32: "sint32 cint",
  u32: "uint32",
  i64: "signedlong clong nsinteger",
  u64: "unsignedlong culong cuint64 nsuinteger size_t",
  f32: "float32",
  f64: "float64 double cgfloat",
  pointer: "univptr pointer pchar imp id sel instancetype pobjc_class",
  "f64,f64,f64,f64": "cgrect nsrect",
  "f64,f64": "nssize",
};

function readAll(folder, pattern) {
  try {
    const names = [...Deno.readDirSync(join(ROOT, folder))].map(({ name }) => name).filter((name) =>
      pattern.test(name)
    );
    return names.map((name) => Deno.readTextFileSync(join(ROOT, folder, name))).join("\n");
  } catch (cause) {
    throw new Error("Install Debian's fpc-source-3.2.2, or name Free Pascal's source folder in FPC_SOURCE.", { cause });
  }
}

const raw = [
  readAll("packages/univint/src", UNITS),
  readAll("rtl/inc", /^objc(nf\.inc|base\.pp)$/),
  ...["foundation", "appkit", "webkit"].map((name) => readAll(`packages/cocoaint/src/${name}`, /^(NS|WK).*\.inc$/)),
].join("\n");
const code = raw.replace(/\{[^}]*\}|\(\*[^]*?\*\)|\/\/.*/g, " ");

/** The first definition of each type and constant. */
const definitions = new Map();
for (const [, name, value] of code.matchAll(/^[ \t]*(?:(?:type|const)\s+)?(\w+)\s*=\s*([^;\n]+)/gim)) {
  if (!definitions.has(name.toLowerCase())) definitions.set(name.toLowerCase(), value.trim());
}

// Two slips in the translation: Apple's headers have a signed type here, and `|` where it has `+`.
definitions.set("cgeventsourcestateid", "SInt32");
definitions.set("nsactivityuserinitiated", definitions.get("nsactivityuserinitiated").replace("+", "or"));
definitions.set("ulong_max", "$FFFFFFFFFFFFFFFF");

/** The foreign type of a Pascal type: a number, "pointer", or a struct's parts. */
function foreign(type) {
  const name = type.trim().toLowerCase();
  const basic = Object.keys(BASIC).find((key) => BASIC[key].split(" ").includes(name));
  if (basic) return basic;
  const value = definitions.get(name);
  if (/^(\^|objcclass|objcprotocol|procedure|function)/i.test(value ?? "") || /protocol$/.test(name)) return "pointer";
  if (value === "record") {
    const [, body] = new RegExp(`\\b${name}\\s*=\\s*record([^]*?)\\bend;`, "i").exec(code);
    return parametersOf(body).join();
  }
  if (!value) throw new Error(`the type ${type} is not defined`);
  return foreign(value);
}

function parametersOf(list = "") {
  return list.split(";").filter((part) => part.trim()).flatMap((part) => {
    const [names, type] = part.split(":");
    return names.split(",").map(() => /^\s*(var|out)\s/i.test(names) ? "pointer" : foreign(type));
  });
}

const SIGNATURE = String.raw`\s*(?:\(([^)]*)\))?\s*(?::\s*(\w+))?\s*;`;
const prototype = (list, result) => ({ parameters: parametersOf(list), result: result ? foreign(result) : "void" });

/** The prototype of a C function, if it is there. */
export function functionNamed(name) {
  const found = new RegExp(String.raw`(?:function|procedure)\s+${name}\b${SIGNATURE}[^\n]*external`).exec(code);
  return found ? prototype(found[1], found[2]) : undefined;
}

/** The prototype of a function pointer type, if it is there. */
export function callbackNamed(name) {
  const found = new RegExp(String.raw`\b${name}\s*=\s*(?:function|procedure)${SIGNATURE}`).exec(code);
  return found ? prototype(found[1], found[2]) : undefined;
}

/** "pointer" for a variable that holds an object, "struct" for one that is a record. */
export function variableNamed(name) {
  const found = new RegExp(String.raw`var\s+${name}\s*:\s*(\w+);\s*external`).exec(code);
  return found ? definitions.get(found[1].toLowerCase()) === "record" ? "struct" : foreign(found[1]) : undefined;
}

/** The value of a constant, if it is there. */
export function constantNamed(name) {
  const value = definitions.get(name.toLowerCase());
  if (!value) return undefined;
  const letters = /FourCharCode\('(.{4})'\)/.exec(value)?.[1];
  if (letters) return [...letters].reduce((sum, letter) => sum << 8n | BigInt(letter.charCodeAt(0)), 0n);
  const operators = { shl: "<<", or: "|", and: "&", not: "~" };
  const sum = value.replace(/^\w+(?=\()/, "").replace(/\$[\da-f]+|\w+/gi, (word) => {
    if (word in operators) return operators[word];
    return /^[$\d]/.test(word) ? `${word.replace("$", "0x")}n` : `(${constantNamed(word)}n)`;
  });
  return new Function(`return ${sum}`)();
}

const BLOCK = /^\s*(\w+)\s*=\s*objc(class|category|protocol)\b([^\n(]*)(?:\((\w+)[^)]*\))?([^]*?)^ {0,2}end;/gm;
const blocks = [...code.replace(/^.*=\s*objc\w+(?: external)?;$/gm, "").matchAll(BLOCK)];

/** The prototype of a method of the class, its categories or its ancestors, without the receiver and selector. */
export function methodNamed(sign, className, selector) {
  const own = blocks.filter(([, name, kind, , of]) => kind === "category" ? of === className : name === className);
  const lead = sign === "+" ? String.raw`class\s+` : "";
  const pattern = String.raw`^\s*${lead}(?:function|procedure)\s+\w+${SIGNATURE}\s*message '${selector}'`;
  const found = own.map((block) => new RegExp(pattern, "m").exec(block[5])).find(Boolean);
  if (found) return prototype(found[1], found[2]);
  const base = own.find(([, , kind]) => kind === "class")?.[4];
  return base && className !== "NSObject" ? methodNamed(sign, base, selector) : undefined;
}

/** Whether a header defines this string, such as the name of an attribute. */
export function definesString(text) {
  return raw.includes(`CFSTRP('${text}')`);
}
