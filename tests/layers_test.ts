/** The shape of the source: which way imports point, and who may touch the store. docs/architecture.md explains it. */

import assert from "node:assert/strict";
import { posix } from "node:path";

/** The folders of core/. Each may import only from those in earlier rows. */
const LAYERS = [
  ["model"],
  ["base"],
  ["ports"],
  ["settings", "keys"],
  ["privacy"],
  ["store"],
  ["context"],
  ["capture"],
  ["history"],
  ["devices"],
  ["digests", "screenshots", "transfer", "agents", "integrations"],
  ["app"],
  ["operations"],
  ["cli", "http", "mcp", "ssh"],
];

const ROOT = new URL("../", import.meta.url);
const IMPORT = /(?:\bfrom |\bimport[ (]\s*)"(\.[^"]+\.tsx?)"/g;

function sourcesUnder(folder) {
  return [...Deno.readDirSync(new URL(folder, ROOT))].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return sourcesUnder(path);
    return /(?<!_test)\.tsx?$/.test(name) ? [[path, Deno.readTextFileSync(new URL(path, ROOT))]] : [];
  });
}

/** The text of each source file, by its path. */
const SOURCES = new Map(["core", "ffi", "ui"].flatMap(sourcesUnder));

/** The files that `path` imports, whether for types, at its top or on demand. */
function importsOf(sources, path) {
  return [...sources.get(path).matchAll(IMPORT)].map(([, name]) => posix.join(posix.dirname(path), name));
}

function arrowsIn(sources) {
  return [...sources.keys()].flatMap((from) => importsOf(sources, from).map((to) => ({ from, to })));
}

const folderOf = (path) => /^core\/(\w+)/.exec(path)?.[1];
const rankOf = (path) => LAYERS.findIndex((row) => row.includes(folderOf(path)));
const systemOf = (path) => /^ffi\/(\w+)\//.exec(path)?.[1];

function isAllowed({ from, to }) {
  if (from.startsWith("core/")) {
    return rankOf(to) >= 0 && (folderOf(from) === folderOf(to) || rankOf(to) < rankOf(from));
  }
  if (from.startsWith("ui/")) return !to.startsWith("ffi/");
  if (to.startsWith("core/")) return ["model", "base", "ports", "privacy"].includes(folderOf(to));
  return to.startsWith("ffi/") && [undefined, systemOf(to)].includes(systemOf(from)) || systemOf(to) === "shared";
}

function wrongWay(sources) {
  return arrowsIn(sources).filter((arrow) => !isAllowed(arrow)).map(({ from, to }) => `${from} -> ${to}`);
}

/** Walks the imports depth first. A file that is met again while it is still on the trail closes a circle. */
function circles(sources) {
  const found = new Set();
  const finished = new Set();
  function walk(path, trail) {
    if (finished.has(path) || !sources.has(path)) return;
    if (trail.includes(path)) {
      found.add([...trail.slice(trail.indexOf(path)), path].join(" -> "));
      return;
    }
    for (const next of importsOf(sources, path)) walk(next, [...trail, path]);
    finished.add(path);
  }
  for (const path of sources.keys()) walk(path, []);
  return [...found];
}

const isOutsideStore = (path) => !path.startsWith("core/store/");

function pastTheDoor(sources) {
  return arrowsIn(sources)
    .filter(({ from, to }) => isOutsideStore(from) && !isOutsideStore(to) && to !== "core/store/mod.ts")
    .map(({ from, to }) => `${from} -> ${to}`);
}

/** The files outside the store with SQL that names one of its tables. An import's scratch database has other tables. */
function sqlOutsideStore(sources) {
  const schema = [...SOURCES].filter(([path]) => !isOutsideStore(path)).map(([, text]) => text).join("\n");
  const tables = [...schema.matchAll(/CREATE TABLE (?:IF NOT EXISTS )?([a-z_]+)/g)].map(([, name]) => name);
  const sql = new RegExp(String.raw`\b(?:FROM|INTO|UPDATE|JOIN|TABLE)\s+(?:${tables.join("|")}|sqlite_schema)\b`);
  return [...sources].filter(([path, text]) => isOutsideStore(path) && sql.test(text)).map(([path]) => path);
}

const sample = (files) => new Map(Object.entries(files));

Deno.test("every folder of core/ has a layer", () => {
  assert.deepEqual([...SOURCES.keys()].filter((path) => folderOf(path) && rankOf(path) < 0), []);
});

Deno.test("imports point one way", () => {
  assert.deepEqual(wrongWay(SOURCES), []);
});

Deno.test("no files import each other in a circle", () => {
  assert.deepEqual(circles(SOURCES), []);
});

Deno.test("a wrong-way import is found, however it is written", () => {
  const faults = {
    "core/base/type.ts": 'import type { A } from "../store/mod.ts";',
    "core/cli/lazy.ts": 'await import("../http/app.ts");',
    "core/digests/again.ts": 'export { a } from "../agents/audit.ts";',
    "core/app/native.ts": 'import "../../ffi/mod.ts";',
    "ffi/linux/storing.ts": 'import { a } from "../../core/store/mod.ts";',
    "ffi/linux/other.ts": 'import { a } from "../macos/mod.ts";',
  };
  assert.equal(wrongWay(sample(faults)).length, Object.keys(faults).length);
  assert.deepEqual(wrongWay(sample({ "core/cli/fine.ts": 'import { a } from "../base/files.ts";' })), []);
});

Deno.test("a circle is found, even one of types", () => {
  const files = { "a.ts": 'import { b } from "./b.ts";', "b.ts": 'import type { A } from "./a.ts";' };
  assert.deepEqual(circles(sample(files)), ["a.ts -> b.ts -> a.ts"]);
});

Deno.test("the store is imported only by its mod.ts", () => {
  assert.deepEqual(pastTheDoor(SOURCES), []);
  assert.equal(pastTheDoor(sample({ "core/app/a.ts": 'import type { A } from "../store/writer.ts";' })).length, 1);
});

Deno.test("only the store writes SQL against its tables", () => {
  assert.deepEqual(sqlOutsideStore(SOURCES), []);
  assert.equal(sqlOutsideStore(sample({ "core/app/a.ts": 'db.all("SELECT id FROM visits")' })).length, 1);
});
