/**
 * The way other tools read a window: node by node, through libatspi's own objects. For each line on stdin, "whole" or
 * "showing", it walks the one app on the bus and prints the milliseconds and the number of nodes.
 */

import { createInterface } from "node:readline";
import process from "node:process";
import { STATE } from "../../ffi/linux/accessibility/constants.ts";

const getter = (result, ...more) => ({ parameters: ["pointer", ...more, "pointer"], result });
const atspi = Deno.dlopen("libatspi.so.0", {
  atspi_init: { parameters: [], result: "i32" },
  atspi_get_desktop: { parameters: ["i32"], result: "pointer" },
  atspi_accessible_get_role: getter("u32"),
  atspi_accessible_get_child_count: getter("i32"),
  atspi_accessible_get_child_at_index: getter("pointer", "i32"),
  atspi_accessible_get_state_set: { parameters: ["pointer"], result: "pointer" },
  atspi_accessible_get_text_iface: { parameters: ["pointer"], result: "pointer" },
  atspi_state_set_contains: { parameters: ["pointer", "u32"], result: "i32" },
  atspi_text_get_text: getter("pointer", "i32", "i32"),
  g_object_unref: { parameters: ["pointer"], result: "void" },
  g_free: { parameters: ["pointer"], result: "void" },
}).symbols;

function isShowing(node) {
  const states = atspi.atspi_accessible_get_state_set(node);
  const showing = atspi.atspi_state_set_contains(states, STATE.SHOWING);
  atspi.g_object_unref(states);
  return showing;
}

function walk(node, prune) {
  if (prune && !isShowing(node)) return 0;
  atspi.atspi_accessible_get_role(node, null);
  const text = atspi.atspi_accessible_get_text_iface(node);
  if (text) {
    atspi.g_free(atspi.atspi_text_get_text(text, 0, -1, null));
    atspi.g_object_unref(text);
  }
  let nodes = 1;
  for (let i = 0, count = atspi.atspi_accessible_get_child_count(node, null); i < count; i++) {
    const child = atspi.atspi_accessible_get_child_at_index(node, i, null);
    if (!child) continue;
    nodes += walk(child, prune);
    atspi.g_object_unref(child);
  }
  return nodes;
}

atspi.atspi_init();
const firstChild = (node) => atspi.atspi_accessible_get_child_at_index(node, 0, null);
const frame = firstChild(firstChild(atspi.atspi_get_desktop(0)));
for await (const method of createInterface({ input: process.stdin })) {
  const start = performance.now();
  const nodes = walk(frame, method === "showing");
  console.log(JSON.stringify({ ms: performance.now() - start, nodes }));
}
