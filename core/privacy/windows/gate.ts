/** Finds out what `admit` needs to know of the window in front, reading no more of it than the rules allow. */

import type { WindowInfo } from "../../model.ts";
import { type FrontWindow, type Observer, type PageFacts, ReadError } from "../../ports/observer.ts";
import { addressOf } from "../rules/address.ts";
import { admit, type Excluded, PRIVATE } from "../admit.ts";
import { type Family, familyOf, OPAQUE_BROWSER } from "./browsers.ts";
import { createFields } from "./fields.ts";
import { appKeys, comparableName } from "../rules/names.ts";
import { looksLikeBrowser, privacyOf, showsPrivate } from "./private_windows.ts";
import { createAccess, type ReadPermits, type WindowReader } from "./reader.ts";
import { LastingSet, LruCache } from "../../base/lru_cache.ts";
import type { RuleSet } from "../rules/mod.ts";
import { Views } from "../screen/views.ts";

export type { WindowReader };

export type Verdict =
  | Excluded
  /** Only the app and duration are kept. If `pending`, it is likely to clear up within a second or two. */
  | { kind: "bare"; why: string; pending: boolean }
  /** For a browser, `title` is that of the page itself: the window's may belong to the page before or after. */
  | ({ kind: "open"; title: string; url?: string; browser: boolean } & ReadPermits);

export interface Gate {
  /** Never throws a ReadError, and reads nothing of an app that the rules exclude. */
  judge(front: FrontWindow, rules: RuleSet): Verdict;
}

/** What is remembered of a window. Forgetting it only means that the window is examined again. */
interface Memory {
  pid: number;
  family?: Family;
  /** Its marks were read while it showed a page, and it is not private. */
  ordinary?: boolean;
  /** Its last verdict, for its dialogs. */
  verdict?: Verdict;
}

const WINDOWS_REMEMBERED = 1024;
const INACCESSIBLE_BROWSER = "the browser's accessibility is off, so a private window cannot be ruled out";

const bare = (why: string, pending = false): Verdict => ({ kind: "bare", why, pending });

/** Keep one gate for as long as windows are followed: it remembers which are private, and which fields held secrets. */
export function createGate(observer: Observer, views: Views = new Views()): Gate {
  const windows = new LruCache<Memory>(WINDOWS_REMEMBERED);
  const privateWindows = new LastingSet();
  const privateProcesses = new LastingSet();
  const fields = createFields();

  function recall(front: FrontWindow): Memory {
    const known = windows.get(front.key);
    const memory = known?.pid === front.pid ? known : { pid: front.pid };
    memory.family = familyOf(appKeys(front)) ?? memory.family;
    windows.set(front.key, memory);
    return memory;
  }

  function markPrivate({ key }: FrontWindow): Verdict {
    privateWindows.add(key);
    return PRIVATE;
  }

  function open(front: FrontWindow, rules: RuleSet, window: WindowInfo, browser: boolean): Verdict {
    const page = { ...window, title: window.title ?? "" };
    // While the window's title is not its page's, the screen may already show the next page.
    const unsettled = browser && !comparableName(front.title).includes(comparableName(page.title));
    return {
      kind: "open",
      ...page,
      browser,
      ...createAccess({ window: front.key, app: front.app.id, rules, fields, views, browser, unsettled }),
    };
  }

  function judgeBrowser(front: FrontWindow, rules: RuleSet, memory: Memory, family: Family, facts: PageFacts): Verdict {
    const privacy = privacyOf(family, facts);
    if (privacy === "always") privateProcesses.add(String(front.pid));
    if (privacy === "private" || privacy === "always") return markPrivate(front);
    const { document } = facts;
    const isOrdinary = privacy === "ordinary" && (!front.owner || windows.get(front.owner)?.ordinary);
    const canBeKnown = family !== "opaque" && Boolean(document?.url);
    if (canBeKnown) memory.ordinary ||= isOrdinary;
    const doubt = canBeKnown && memory.ordinary ? undefined : "unknown";
    const page = document?.url ? { url: document.url, pageTitle: document.title } : {};
    const admission = admit({ ...front, ...page, browser: true, privacy: doubt }, rules);
    if (admission.kind === "excluded") return admission;
    if (admission.kind === "open") return open(front, rules, admission.window, true);
    if (family === "opaque") return bare(OPAQUE_BROWSER);
    if (!document?.url) return bare("the browser shows no page that can be read", !front.owner);
    if (doubt) return bare("it is not yet known whether this browser window is private", true);
    return bare("the browser's own pages are not recorded", addressOf(document.url).kind === "blank");
  }

  function judgeApp(front: FrontWindow, rules: RuleSet, document?: PageFacts["document"]): Verdict {
    const admission = admit({ ...front, url: document?.url, pageTitle: document?.title, browser: false }, rules);
    if (admission.kind === "bare") return bare("only the time of this app is recorded");
    return admission.kind === "open" ? open(front, rules, admission.window, false) : admission;
  }

  function examine(front: FrontWindow, rules: RuleSet, memory: Memory): Verdict {
    if (!front.accessible) {
      const browser = memory.family !== undefined || looksLikeBrowser(front);
      return browser ? bare(INACCESSIBLE_BROWSER, true) : judgeApp(front, rules);
    }
    let facts = observer.page(front.key, { marks: memory.family !== undefined && !memory.ordinary });
    if (!memory.family && !memory.ordinary && facts.document?.url) {
      facts = observer.page(front.key, { marks: true });
      if (looksLikeBrowser(front, facts)) memory.family = "opaque";
      else memory.ordinary = true;
    }
    if (memory.family) return judgeBrowser(front, rules, memory, memory.family, facts);
    return judgeApp(front, rules, facts.document);
  }

  function decide(front: FrontWindow, rules: RuleSet, memory: Memory): Verdict {
    const { key, owner, pid } = front;
    if (privateWindows.has(key)) return PRIVATE;
    if (owner && privateWindows.has(owner)) return markPrivate(front);
    if (memory.family && privateProcesses.has(String(pid))) return markPrivate(front);
    if (showsPrivate(memory.family, front.title)) return markPrivate(front);
    // What the name and title alone exclude is not read at all.
    const byName = admit({ ...front, browser: false }, rules);
    if (byName.kind === "excluded") return byName;
    const parent = owner ? windows.get(owner) : undefined;
    if (parent?.verdict?.kind === "excluded") return parent.verdict;
    if (parent?.family && !memory.family) return bare("a browser's dialogs are not recorded");
    try {
      return examine(front, rules, memory);
    } catch (error) {
      if (error instanceof ReadError) return bare("the window could not be read", true);
      throw error;
    }
  }

  return {
    judge(front, rules) {
      const memory = recall(front);
      return memory.verdict = decide(front, rules, memory);
    },
  };
}
