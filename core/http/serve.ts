/** The viewer's server process. */

import { Hono } from "hono";
import type { Context } from "../context.ts";
import { ifExists, replaceFile } from "../base/files.ts";
import { openLock } from "../base/locks.ts";
import { sleep } from "../base/sleep.ts";
import { createApp } from "./app.ts";
import { createGuard, newSecret } from "./guard.ts";
import { type Instance, instancePath, readInstance, type ViewerState } from "../app/viewer/instance.ts";
import { createLifetime } from "./lifetime.ts";
import { loadPage } from "./page.ts";
import type { PageName } from "../app/viewer/pages.ts";
import { type Pulse, pulse } from "./pulse.ts";

const CHECK_MS = 250;

/** What an open page is told every few seconds. */
export type Look = ViewerState & Pulse;

/** Serves the viewer on loopback, and returns when it is no longer in use. */
export async function serveViewer(context: Context): Promise<void> {
  const path = instancePath(context.home);
  const page = await loadPage();
  using lock = openLock(path);
  await lock.lock(true);

  const now = (): number => performance.now();
  const lifetime = createLifetime(now);
  const stop = new AbortController();
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, signal: stop.signal, onListen() {} },
    (request) => app.fetch(request),
  );
  const instance: Instance = { port: server.addr.port, secret: newSecret(), raised: 0 };
  const publish = (): void => replaceFile(path, JSON.stringify(instance));
  const guard = createGuard({ ...instance, now });

  let looks = 0;
  let wanted: ViewerState["wanted"];
  const state = (): ViewerState => ({ window: lifetime.hasWindow(), looks, wanted });
  const control = new Hono()
    .post("/state", (request) => request.json(state()))
    .post("/look", async (request) => {
      looks++;
      return request.json({ ...state(), ...await pulse(context, request.req.query("device")) } satisfies Look);
    })
    .post("/share", (request) => {
      lifetime.shared();
      return request.json({ ticket: guard.ticket() });
    })
    .post("/raise", async (request) => {
      const { page } = await request.req.json<{ page?: PageName }>();
      instance.raised++;
      if (page) wanted = { page, serial: instance.raised };
      publish();
      return request.json(state());
    })
    // The answer never ends, so the connection closes only when the window's process does.
    .post("/window", (request) => {
      lifetime.windowOpened();
      const start = (stream: ReadableStreamDefaultController): void => stream.enqueue(new TextEncoder().encode("\n"));
      return request.body(new ReadableStream({ start, cancel: lifetime.windowClosed }));
    });
  const app = createApp({ context, guard, page, control, onUse: lifetime.used });

  publish();
  while (!lifetime.over() && readInstance(context.home)) await sleep(CHECK_MS);
  ifExists(() => Deno.removeSync(path));
  stop.abort();
  await server.finished;
}
