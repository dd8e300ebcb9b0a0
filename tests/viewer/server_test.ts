import assert from "node:assert/strict";
import { request } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { readInstance, stopViewer, tell } from "../../core/app/viewer/instance.ts";
import { READS, WRITES } from "../../core/http/routes.ts";
import { scratch, until } from "../support/scratch.ts";
import { addVisits } from "./history.ts";

/** `fetch` would not let a test choose the Host. */
function send(url, { body = undefined, ...options } = {}) {
  return new Promise((resolve, reject) => {
    request(url, { agent: false, ...options }, async (answer) => {
      const text = (await answer.setEncoding("utf8").toArray()).join("");
      resolve({ status: answer.statusCode, headers: answer.headers, text });
    }).on("error", reject).end(body);
  });
}

/** The command lines of the viewer's processes for this data folder. */
function processesOf(home) {
  return [...Deno.readDirSync("/proc")].flatMap(({ name }) => {
    try {
      if (!Deno.readTextFileSync(`/proc/${name}/cmdline`).includes("--serve")) return [];
      if (Deno.realPathSync(`/proc/${name}/cwd`) !== Deno.realPathSync(home)) return [];
      return [{ pid: Number(name), argv: Deno.readTextFileSync(`/proc/${name}/cmdline`) }];
    } catch {
      return [];
    }
  });
}

Deno.test("the viewer's server", async (t) => {
  await using box = scratch();
  await addVisits(box, [{ ago: 5, title: "Plans", typed: "a private note" }]);
  const runs = await Promise.all([1, 2, 3].map(() => box.run(["open", "--print-url"], { cwd: box.root })));
  const url = runs[0].stdout.trim();
  const { origin, port, searchParams } = new URL(url);
  const secret = searchParams.get("token");
  const signed = { Authorization: `Bearer ${secret}` };
  const post = (path, body, headers = signed) => send(`${origin}/api/${path}`, { method: "POST", body, headers });

  await t.step("opening it three times at once starts one server, with no secret on its command line", () => {
    assert.deepEqual(runs.map(({ stdout }) => stdout), Array(3).fill(`${url}\n`));
    const servers = processesOf(box.root);
    assert.equal(servers.length, 1);
    assert.ok(!servers[0].argv.includes(secret));
  });

  await t.step("it listens on loopback only, and its files are the owner's alone", () => {
    const hex = Number(port).toString(16).toUpperCase().padStart(4, "0");
    const listening = Deno.readTextFileSync("/proc/net/tcp").matchAll(RegExp(`(\\w+):${hex} 00000000:0000 0A`, "g"));
    assert.deepEqual([...listening].map(([, address]) => address), ["0100007F"]);
    for (const name of [".", ...[...Deno.readDirSync(box.home)].map(({ name }) => name)]) {
      assert.equal(Deno.statSync(join(box.home, name)).mode & 0o077, 0, name);
    }
  });

  await t.step("every route under /api/ refuses a missing or wrong secret", async () => {
    const wrong = secret.replace(/.$/, (last) => last === "0" ? "1" : "0");
    for (const name of [...Object.keys({ ...READS, ...WRITES }), "viewer/share", "screenshots/1", "unknown"]) {
      assert.equal((await send(`${origin}/api/${name}`)).status, 401, name);
      assert.equal((await post(name, "{}", { Authorization: `Bearer ${wrong}` })).status, 401, name);
    }
    assert.equal((await send(`${origin}/?token=${wrong}`)).headers["set-cookie"], undefined);
    assert.equal(JSON.parse((await send(`${origin}/api/status`, { headers: signed })).text).state, "off");
  });

  await t.step("a foreign Host or Origin is refused even with the secret", async () => {
    const foreign = [
      { Host: `rebound.example:${port}` },
      { Host: `127.0.0.1.example:${port}` },
      { Origin: "https://other.example" },
      { Origin: `http://127.0.0.1:${Number(port) + 1}` },
      { Origin: "null" },
    ];
    for (const headers of foreign) {
      assert.equal((await post("query", "{}", { ...signed, ...headers })).status, 403, JSON.stringify(headers));
      assert.equal((await send(url, { headers })).status, 403, JSON.stringify(headers));
    }
    assert.equal((await post("query", "{}", { ...signed, Origin: origin })).status, 200);
  });

  await t.step(
    "a script's cookie opens history each time, and a browser's, which other ports see, does not",
    async () => {
      const cookieFor = async (headers) => ({
        Cookie: (await send(url, { headers })).headers["set-cookie"][0].split(";")[0],
      });
      for (const headers of [await cookieFor({}), await cookieFor({})]) {
        assert.match((await send(`${origin}/api/query?text=private`, { headers })).text, /a private note/);
      }
      const headers = await cookieFor({ "Sec-Fetch-Dest": "document" });
      assert.equal((await send(`${origin}/api/status`, { headers })).status, 200);
      assert.equal((await send(`${origin}/api/query?text=private`, { headers })).status, 401);
    },
  );

  await t.step("a ticket signs in once", async () => {
    const { ticket } = await (await tell(readInstance(box.home), "share")).json();
    assert.equal(
      (await send(`${origin}/?ticket=${ticket}&page=doctor`)).headers.location,
      `/?token=${secret}&page=doctor`,
    );
    assert.equal((await send(`${origin}/?ticket=${ticket}`)).headers.location, undefined);
  });

  await t.step("every answer forbids caching and carries the CSP", async () => {
    for (const path of ["/", "/app.js", "/app.css", "/api/status", "/missing"]) {
      const { headers } = await send(origin + path);
      assert.equal(headers["cache-control"], "no-store", path);
      assert.match(headers["content-security-policy"], /^default-src 'none'; script-src 'self';/, path);
      assert.doesNotMatch(headers["content-security-policy"], /unsafe|\*|http/, path);
    }
  });

  await t.step("bad input is named, and a GET changes nothing", async () => {
    const refusal = async (...args) => {
      const { status, text } = await post(...args);
      return `${status} ${JSON.parse(text).error}`;
    };
    assert.match(await refusal("query", "{"), /^400 .*not JSON/);
    assert.match(await refusal("query", '{"limit":-1}'), /^400 limit/);
    assert.match(await refusal("query", JSON.stringify({ text: "x".repeat(70_000) })), /^413 /);
    assert.equal((await send(`${origin}/api/erase?since=1h`, { headers: signed })).status, 404);
    assert.equal((await box.json("query", "private")).count, 1);
  });

  await t.step("the script is under 100 KB gzipped", async () => {
    const { length } = gzipSync((await send(`${origin}/app.js`)).text);
    assert.ok(length > 10_000 && length < 100_000, `${length} bytes`);
  });

  await t.step("after it is killed, the next one has another secret, and stopping that one ends it", async () => {
    Deno.kill(processesOf(box.root)[0].pid, "SIGKILL");
    const next = await box.run(["open", "--print-url"], { cwd: box.root });
    assert.notEqual(new URL(next.stdout).searchParams.get("token"), secret);
    assert.equal(await stopViewer(box.home), true);
    await until("the server to end", () => !processesOf(box.root).length);
    assert.equal(await stopViewer(box.home), false);
  });
});

Deno.test("with no display and no browser, open fails and says what to do", async () => {
  await using box = scratch({ env: { PATH: "/nonexistent" } });
  const { code, stderr } = await box.run(["open"]);
  await stopViewer(box.home);
  assert.equal(code, 1);
  assert.match(stderr, /could not be shown.*--print-url/);
});

Deno.test("with no web view, the browser gets a ticket and not the secret", async () => {
  await using box = scratch();
  const asked = join(box.root, "asked");
  Deno.writeTextFileSync(join(box.root, "xdg-open"), `#!/bin/sh\necho "$1" > ${asked}\n`, { mode: 0o700 });
  const { stdout } = await box.run(["open", "--page", "settings"], { env: { PATH: box.root } });
  assert.match(stdout, /browser/);
  const url = await until("the browser", () => Deno.readTextFile(asked).catch(() => ""));
  const { secret } = readInstance(box.home);
  assert.ok(!url.includes(secret));
  assert.equal((await send(url.trim())).headers.location, `/?token=${secret}&page=settings`);
  await stopViewer(box.home);
});
