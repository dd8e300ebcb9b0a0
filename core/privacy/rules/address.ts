/** Which site a URL belongs to. */

import { UserError } from "../../base/errors.ts";

/** Wrappers are peeled this many times at most; what is still wrapped counts as the browser's own page. */
const MAX_WRAPPERS = 4;
const PREFIX = /^(?:view-source|blob|filesystem|jar|read):(?!\/\/)/i;
/** Reader modes and error pages, which name the real page in a parameter. */
const CARRIER = /^(?:about:(?:reader|neterror|certerror|blocked|httpsonlyerror)\?|chrome-distiller:|read:\/\/)/i;
const WEB_SCHEMES = new Set(["http:", "https:", "ftp:"]);
const EXTENSION_SCHEME = /extension:$/;
const BROWSER_SCHEME = /^(?:about|data|view-source|devtools|chrome[\w-]*|edge|brave|vivaldi|opera|[\w-]*extension):/i;

export interface Address {
  /** `local` is a file or a data: URL, `blank` a frame that its parent fills, `internal` a page of the program itself. */
  kind: "web" | "local" | "blank" | "extension" | "internal";
  /** In lower case and Punycode, with no trailing dot. Empty if there is none. */
  host: string;
}

function hostOf(url: URL): string {
  return url.hostname.toLowerCase().replace(/\.$/, "");
}

function unwrap(url: string): string {
  if (PREFIX.test(url)) return url.replace(PREFIX, "");
  if (!CARRIER.test(url)) return url;
  const parameters = URL.parse(url)?.searchParams;
  return parameters?.get("url") ?? parameters?.get("u") ?? url;
}

/** The site whose content `url` shows, seen through view-source:, blob:, reader modes and error pages. */
export function addressOf(url: string): Address {
  let inner = url.trim();
  for (let depth = 0; depth < MAX_WRAPPERS; depth++) inner = unwrap(inner);
  if (/^about:(?:blank|srcdoc)\b|^null\//i.test(inner)) return { kind: "blank", host: "" };
  if (/^data:/i.test(inner)) return { kind: "local", host: "" };
  // Some browsers report an address as they display it, without its scheme.
  const schemeless = /^[^\s/:]+\.[^\s/:]+(?::\d+)?(?:[/?#]|$)|^localhost(?::\d+)?(?:\/|$)/i.test(inner);
  const parsed = URL.parse(schemeless ? `https://${inner}` : inner);
  if (!parsed) return { kind: "internal", host: "" };
  const host = hostOf(parsed);
  if (WEB_SCHEMES.has(parsed.protocol)) return { kind: "web", host };
  if (parsed.protocol === "file:") return { kind: "local", host };
  return { kind: EXTENSION_SCHEME.test(parsed.protocol) ? "extension" : "internal", host };
}

/** Whether `url` is of a kind that browsers have for their own use. */
export function isBrowserPage(url: string): boolean {
  return BROWSER_SCHEME.test(url.trim());
}

/** The host in a domain as people type it: in any case, as an IDN, with `*.` or `www.` before it, or as a whole URL. */
export function parseDomain(typed: string): string {
  const rest = typed.trim().replace(/^[a-z][a-z\d+.-]*:\/\//i, "").replace(/^\*?\./, "");
  const parsed = /\s/.test(rest.split(/[/?#]/)[0]!) ? null : URL.parse(`https://${rest}`);
  const host = parsed ? hostOf(parsed) : "";
  if (!/^(?:[a-z\d_-]+(?:\.[a-z\d_-]+)*|\[[\da-f:]+\])$/.test(host) || rest.startsWith("/")) {
    throw new UserError(`"${typed}" is not a domain. Give one such as example.com, or a URL on it.`);
  }
  return withoutWww(host);
}

const withoutWww = (host: string): string => host.replace(/^www\.(?=.+\.)/, "");

/** The host of a page on the web, without `www.`. */
export function siteOf(url: string): string | undefined {
  const { kind, host } = addressOf(url);
  return kind === "web" ? withoutWww(host) : undefined;
}

/** Whether `host` is `domain` or one of its subdomains. */
export function isWithin(host: string, domain: string): boolean {
  return host === domain || host.endsWith(`.${domain}`);
}
