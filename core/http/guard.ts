/** Who may talk to the viewer's server, and what a browser may do with its answers. */

import type { Context as Request, MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { pagePath } from "../app/viewer/instance.ts";

/** How long a ticket waits for the browser that it was made for. */
const TICKET_MS = 120_000;
const SECRET_BYTES = 24;

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
];

const HEADERS = {
  "Content-Security-Policy": POLICY.join("; "),
  "Cache-Control": "no-store",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "X-Frame-Options": "DENY",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
};

/** A random value that nobody can guess, fit for a URL. */
export function newSecret(): string {
  return crypto.getRandomValues(new Uint8Array(SECRET_BYTES)).toHex();
}

/** Compares in a time that does not tell how much of a guess was right. */
function isSecret(guess: string | undefined, secret: string): boolean {
  if (guess?.length !== secret.length) return false;
  let difference = 0;
  for (let at = 0; at < secret.length; at++) difference |= guess.charCodeAt(at) ^ secret.charCodeAt(at);
  return difference === 0;
}

/** The checks of one run of the server. */
export interface RequestGuard {
  /** Refuses a foreign Host or Origin, and puts the security headers on every answer. */
  local: MiddlewareHandler;
  /** Refuses a request without the secret. */
  signedIn: MiddlewareHandler;
  /** Serves `/?ticket=` and `/?token=`, and then lets the page be sent. */
  signIn: MiddlewareHandler;
  /** A stand-in for the secret that works once, and so may be put on a browser's command line. */
  ticket(): string;
}

/** Guards the server on the loopback `port`. */
export function createGuard({ port, secret, now }: { port: number; secret: string; now(): number }): RequestGuard {
  const hosts = [`127.0.0.1:${port}`, `localhost:${port}`];
  const cookie = `daybook-${port}`;
  // A browser sends its cookies to every port of a host, so the one it gets opens the status and no history.
  // The page keeps the secret itself and sends it in a header.
  const statusSecret = newSecret();
  const tickets = new Map<string, number>();

  function admits(request: Request): boolean {
    const given = request.req.header("Authorization")?.replace(/^Bearer +/i, "") ?? getCookie(request, cookie);
    return isSecret(given, secret) || request.req.path === "/api/status" && isSecret(given, statusSecret);
  }

  return {
    async local(request, next) {
      const host = request.req.header("Host")?.toLowerCase() ?? "";
      const origin = request.req.header("Origin") ?? `http://${host}`;
      if (hosts.includes(host) && origin === `http://${host}`) await next();
      else request.res = request.json({ error: "Only the viewer's own page may ask this server." }, 403);
      for (const [name, value] of Object.entries(HEADERS)) request.header(name, value);
    },

    async signedIn(request, next) {
      if (!admits(request)) return request.json({ error: "Not signed in. Run `daybook open`." }, 401);
      await next();
    },

    async signIn(request, next) {
      const { ticket = "", token, page } = request.req.query();
      const expiry = tickets.get(ticket);
      tickets.delete(ticket);
      if (expiry !== undefined && now() < expiry) return request.redirect(pagePath({ token: secret }, page), 303);
      if (isSecret(token, secret)) {
        const browser = request.req.header("Sec-Fetch-Dest") === "document";
        setCookie(request, cookie, browser ? statusSecret : secret, {
          path: "/api",
          httpOnly: true,
          sameSite: "Strict",
        });
      }
      await next();
    },

    ticket() {
      const ticket = newSecret();
      tickets.set(ticket, now() + TICKET_MS);
      return ticket;
    },
  };
}
