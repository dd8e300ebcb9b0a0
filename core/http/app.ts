import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Context } from "../context.ts";
import { messageOf, UserError } from "../base/errors.ts";
import { DeviceError } from "../devices/failure.ts";
import { ALWAYS_LOCAL, routeOnDevice } from "./devices.ts";
import type { RequestGuard } from "./guard.ts";
import type { PageFiles } from "./page.ts";
import { FILE_ROUTES, READS, WRITES } from "./routes.ts";

const MAX_BODY_BYTES = 64 * 1024;

type Route = (context: Context, input: never) => Promise<unknown>;

/** The page shows every message as text, so what a device said needs no fence there. */
function forPage(error: unknown): string {
  return error instanceof DeviceError ? `${error.note.cause} ${error.note.detail ?? ""}`.trim() : messageOf(error);
}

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
  const answer = (name: string, run: Route, input: unknown, device?: string): Promise<unknown> =>
    device === undefined || ALWAYS_LOCAL.includes(name)
      ? run(context, input as never)
      : routeOnDevice(context, device, name, input);
  for (const [name, run] of Object.entries(READS)) {
    app.get(`/api/${name}`, async (request) => {
      const { device, ...input } = request.req.query();
      return Response.json(await answer(name, run, input, device));
    });
  }
  for (const [name, run] of Object.entries({ ...READS, ...WRITES })) {
    app.post(`/api/${name}`, async (request) => {
      const input = parseInput(await request.req.text());
      return Response.json(await answer(name, run, input, request.req.query("device")) ?? null);
    });
  }
  for (const [path, respond] of Object.entries(FILE_ROUTES)) {
    app.get(`/api/${path}`, (request) => respond(context, request.req.param()));
  }

  app.notFound((request) => request.json({ error: "There is no such route." }, 404));
  app.onError((error, request) => request.json({ error: forPage(error) }, error instanceof UserError ? 400 : 500));
  return app;
}
