import assert from "node:assert/strict";
import { filesHolding } from "../support/canary.ts";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";

Deno.test("erased text does not come back from a window that still shows it, and work goes on", async () => {
  await using desk = await desktop();
  await desk.record();
  const editor = await desk.mousepad("canary in the file\n");
  await desk.found("canary in the file");
  await desk.key("ctrl+End");
  await desk.type("canary typed");
  await desk.found(["canary typed", "--kind", "text.committed"]);
  await desk.terminal();
  const { visit } = await desk.found(["--app", "xfce4-terminal", "--kind", "content.snapshot"]);

  await desk.json("clear", "--app", "mousepad", "--yes");
  await desk.type("echo after-$((6*7))\n");
  assert.equal((await desk.found("after-42")).visit, visit);

  await editor.activate();
  await desk.found(["--app", "mousepad", "--kind", "window.changed"]);
  await desk.type(" and new words");
  await desk.found(["new words", "--kind", "text.committed"]);
  await desk.found(["new words", "--kind", "content.snapshot"]);
  assert.doesNotMatch(JSON.stringify(await desk.exported()), /canary/);
});

const FEED = `<title>Zanzibar trip</title>
<p>Zanzibar was booked <span id="age">2</span> min ago</p><p id="news">at the top</p><input aria-label="Reply" autofocus>
<div style="height: 4000px"></div><p>at the bottom</p>
<script>
  onkeydown = ({ key }) => {
    if (key === "F2") scrollTo(0, 5000);
    if (key !== "F4") return;
    news.textContent = "update number " + ++age.textContent;
    scrollTo(0, 0);
  };
</script>`;

Deno.test("an erased word stays out of a page that changes, scrolls and is come back to, also after a crash", async () => {
  await using desk = await desktop();
  await desk.record();
  const url = desk.serve(FEED, { host: "feed.test", path: "/trips/zanzibar" });
  const browser = await desk.chromium(url, { title: "Zanzibar trip" });
  await desk.found("Zanzibar was booked");
  await desk.type("to Zanzibar");
  await desk.found(["to Zanzibar", "--kind", "text.committed"]);
  await desk.key("F2");
  await desk.found("at the bottom");
  await desk.mousepad("elsewhere\n");
  await desk.found("elsewhere");

  assert.match((await desk.run(["clear", "--matching", "zanzibar", "--yes"])).stdout, /For 24 hours/);
  await browser.activate();
  await desk.key("F4");
  await desk.found("update number 3");

  const { pid } = await desk.json("status");
  Deno.kill(pid, "SIGKILL");
  await until("a new recorder", async () => {
    const status = await desk.json("status");
    return status.state === "recording" && status.pid !== pid;
  });
  await desk.key("F4");
  await desk.found("update number 4");
  await desk.type(" by ferry");
  await desk.found(["by ferry", "--kind", "text.committed"]);
  assert.doesNotMatch(JSON.stringify(await desk.exported()), /zanzibar/i);
  assert.deepEqual(["Zanzibar", "zanzibar"].flatMap((word) => filesHolding(desk.home, word)), []);
});
