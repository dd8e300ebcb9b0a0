import { event, load, visit } from "../support/records.ts";
import { scratch } from "../support/scratch.ts";
import { viewer } from "./browser.ts";

Deno.test("the viewer lists the commands that failed, and shows each with its exit code and folder", async () => {
  await using box = scratch();
  const ran = (seconds, text, exit) =>
    event(seconds, "kitty", "shop", text, {
      kind: "command.ran",
      source: "shell",
      exit,
      durationMs: 4000,
      cwd: "/src/shop",
      visit: 1,
    });
  await load(box, [visit(1, 0, 60, "kitty", "shop"), ran(10, "npm test", 1), ran(20, "git status", 0)]);
  await using view = await viewer(box);
  const { page, shows } = view;
  await page.getByRole("searchbox").fill("s");
  await page.getByText("Failed", { exact: true }).click();
  await shows(".hit .snippet", ["npm test"]);
  await page.getByRole("searchbox").fill("");
  await page.getByText("Commands", { exact: true }).click();
  await shows(".hit .snippet", ["git status", "npm test"]);
  await page.locator(".hit").last().click();
  await shows(".entry-head bdi", ["exit 1, 4s, /src/shop", "exit 0, 4s, /src/shop"]);
});
