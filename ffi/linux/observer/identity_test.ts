import assert from "node:assert/strict";
import { identify } from "./identity.ts";

Deno.test("an app that runs in an interpreter is named by its window class", () => {
  assert.deepEqual(identify("python3.11", ["Tide-Planner"]).app, { id: "tide-planner", name: "Tide-Planner" });
});

Deno.test("the address in a web app's id is not part of the app's name", () => {
  assert.doesNotMatch(JSON.stringify(identify("", ["chrome-bank.example__login-Default"]).app), /bank/);
});
