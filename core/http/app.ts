import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Context } from "../context.ts";
import { messageOf, UserError } from "../base/errors.ts";
import type { RequestGuard } from "./guard.ts";
import type { PageFiles } from "./page.ts";
import { FILE_ROUTES, READS, WRITES } from "./routes.ts";

const MAX_BODY_BYTES = 64 * 1024;

function parseInput(body: string): unknown {
  try {
    return JSON.parse(body || "{}");
  } catch {
    throw new UserError("The request's body is not JSON.");
  }
}

/** The viewer's routes: its page, and under `/api/` the operations, which need the secret. */
export function createApp(
  { context, guard, page, control, onUse }: {
    context: Context;
    guard: RequestGuard;
    page: PageFiles;
    /** The routes under `/api/viewer/`, about the server itself. */
    control: Hono;
    onUse(): void;
  },
): Hono {
  const app = new Hono();
  app.use(guard.local);
  app.get("/", guard.signIn);
  for (const [path, { type, body }] of Object.entries(page)) {
    app.get(path, (request) => request.newResponse(body, 200, { "Content-Type": type }));
  }

  app.use("/api/*", guard.signedIn, async (_, next) => {
    onUse();
    await next();
  });
  app.use(
    "/api/*",
    bodyLimit({
      maxSize: MAX_BODY_BYTES,
      onError: (request) => request.json({ error: `The request is larger than ${MAX_BODY_BYTES} bytes.` }, 413),
    }),
  );
  app.route("/api/viewer", control);
  // Each operation checks its own input.
  for (const [name, run] of Object.entries(READS)) {
    app.get(`/api/${name}`, async (request) => Response.json(await run(context, request.req.query() as never)));
  }
  for (const [name, run] of Object.entries({ ...READS, ...WRITES })) {
    app.post(`/api/${name}`, async (request) => {
      return Response.json(await run(context, parseInput(await request.req.text()) as never) ?? null);
    });
  }
  for (const [path, answer] of Object.entries(FILE_ROUTES)) {
    app.get(`/api/${path}`, (request) => answer(context, request.req.param()));
  }

  app.notFound((request) => request.json({ error: "There is no such route." }, 404));
  app.onError((error, request) => request.json({ error: messageOf(error) }, error instanceof UserError ? 400 : 500));
  return app;
}
