import assert from "node:assert/strict";
import { createFields } from "./fields.ts";

function field(width, height, more = {}) {
  const usual = { key: "a", role: "text_area", label: "Terminal-Eingabe", hints: [], editable: true, secure: false };
  return { ...usual, frames: ["https://shell.example/"], size: { width, height }, ...more };
}

const refused = (control) => createFields().isSecret("window", control);

Deno.test("a web field that is invisible or one cell in size is refused, whatever it is called", () => {
  for (const [width, height] of [[0, 0], [1, 1], [600, 1], [9, 17], [18, 17], [20, 20], [27, 51]]) {
    for (const role of ["text_area", "text_field"]) assert.ok(refused(field(width, height, { role })), `${width}`);
  }
});

Deno.test("a field that can be seen, an editor's input and a native control are not refused for their size", () => {
  for (const [width, height] of [[40, 20], [600, 18], [200, 400]]) assert.ok(!refused(field(width, height)));
  assert.ok(!refused(field(1, 19, { classes: ["inputarea", "monaco-mouse-cursor-text"] })));
  assert.ok(!refused(field(9, 17, { frames: [] })));
  assert.ok(!refused(field(9, 17, { size: undefined })));
});

Deno.test("a field that was scrolled away or folded up is read again once it shows", () => {
  const fields = createFields();
  assert.ok(fields.isSecret("window", field(600, 1)));
  assert.ok(!fields.isSecret("window", field(600, 80)));
});
