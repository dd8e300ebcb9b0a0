/** Which apps are browsers, and how each shows that a window is private. */

import type { App } from "../../model.ts";
import { anyOf, appKeys } from "../rules/names.ts";

/** `opaque` browsers give no sign that can be relied on; `private` ones have no ordinary windows. */
export type Family = "chromium" | "firefox" | "arc" | "opaque" | "private";

const CHANNEL = anyOf(
  String.raw`~(?:browser|stable|beta|dev|unstable|canary|nightly|aurora|snapshot|esr\d*|bin|wayland|default)`,
);

/** The first match wins: Tor Browser runs an executable named firefox, and Vivaldi has Chromium's window classes. */
const NAMES: [Family, string][] = [
  ["private", String.raw`(?:start~)?tor~browser.* org\.torproject\..* mullvad~browser.* net\.mullvad\.mullvadbrowser`],
  ["arc", String.raw`arc company\.thebrowser\.(?:browser|dia)`],
  [
    "opaque",
    String.raw`
      safari(?:~technology~preview)? com\.apple\.safari.* vivaldi com\.vivaldi\..* opera(?:~(?:gx|air|developer))?
      com\.opera(?:software)?\..* epiphany org\.gnome\.epiphany.* gnome~web (?:org\.kde\.)?(?:falkon|konqueror|angelfish)
      (?:org\.qutebrowser\.)?qutebrowser midori luakit nyxt vimb surf badwolf otter~browser netsurf(?:~gtk\d?)? dillo eolie
      ladybird orion com\.kagi\.kagimacos.* duckduckgo com\.duckduckgo\..* yandex ru\.yandex\.(?:desktop\.)?.*browser
      (?:naver~)?whale com\.naver\.whale maxthon iexplore internet~explorer pale~moon basilisk seamonkey sigmaos
      ai\.perplexity\.comet com\.openai\.atlas 360(?:se|chrome)x? qqbrowser sogouexplorer
      ucbrowser helium wavebox sidekick (?:avast|avg)~(?:secure~)?browser coccoc slimjet zen app\.zen[_-]browser\.zen minibrowser
    `,
  ],
  [
    "firefox",
    String.raw`
      (?:mozilla~)?firefox(?:~developer~edition|_firefox)? org\.mozilla\.(?:firefox.*|nightly|librewolf) librewolf
      io\.gitlab\.librewolf.* waterfox net\.waterfox\..* floorp one\.ablaze\.floorp (?:gnu~)?icecat iceweasel abrowser
    `,
  ],
  [
    "chromium",
    String.raw`
      (?:google~)?chrome(?:~for~testing|_proxy)? (?:ungoogled~)?chromium(?:(?:-browser)?[_-]chromium|~freeworld|~web)? com\.google\.chrome(?:\..*|dev)?
      org\.chromium\.chromium.* io\.github\.ungoogled_software\..* microsoft~edge msedge(?:_proxy)?
      com\.microsoft\.edge(?:mac)?(?:\..*)? brave(?:~web)? com\.brave\.browser.* thorium cromite iridium
      crx_\w+ (?:chrome|chromium|msedge|brave)-.+-(?:default|profile_\d+)
    `,
  ],
];

const PATTERNS = NAMES.map(([family, names]) => [family, new RegExp(`^${anyOf(names)}${CHANNEL}*$`)] as const);

/** Why only the time is kept of an `opaque` browser. */
export const OPAQUE_BROWSER = "this browser's private windows cannot be told from its ordinary ones";

/** The family of the browser that has one of `keys`, from `appKeys`, as a name. */
export function familyOf(keys: string[]): Family | undefined {
  return PATTERNS.find(([, pattern]) => keys.some((key) => pattern.test(key)))?.[0];
}

/** Why none of this app's pages are recorded, if it is a browser of which that is so. For `doctor`. */
export function browserLimit(subject: { app: App; aliases?: string[] }): string | undefined {
  const family = familyOf(appKeys(subject));
  if (family === "private") return "all of this browser's windows are private, so nothing of it is kept";
  return family === "opaque" ? `${OPAQUE_BROWSER}, so only its time is kept` : undefined;
}
