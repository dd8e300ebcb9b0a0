import type { App } from "../../../core/model.ts";
import { ReadError, type RunningApp } from "../../../core/ports/observer.ts";
import { asElement, asElements } from "../native/ax.ts";
import { NSApplicationActivationPolicyRegular } from "../native/constants.ts";
import type { Services } from "../native/services.ts";
import { NIL, type Ref } from "../native/symbols.ts";
import { Budget } from "./budget.ts";
import { childrenNear } from "./children.ts";
import { isField, type Node, readNode } from "./node.ts";
import { isSleepingElectron } from "./wake.ts";

const LIMITS = { nodes: 150, ms: 300 };
const DOCK = "com.apple.dock";
const WINDOWS = ["AXMainWindow", "AXWindows"] as const;
const NO_ANSWER = "It does not answer. Check the Accessibility permission, or quit the app and open it again.";
const NO_TEXT = "It draws its own text. If it has a setting for screen readers, turn that on.";

export interface Identity {
  app: App;
  aliases: string[];
  /** It has a place in the Dock. */
  regular: boolean;
}

/** Names a process. Its object is made afresh, since a kept one is updated only by the main run loop. */
export function identify({ cf, objc }: Services, pid: number, ownerName: string): Identity {
  // A process unknown to Launch Services gives nil, which answers nil to everything.
  const running = objc.call("+[NSRunningApplication runningApplicationWithProcessIdentifier:]", pid);
  const url = objc.send(running, "-[NSRunningApplication executableURL]");
  const executable = cf.text(objc.send(url, "-[NSURL lastPathComponent]"));
  const name = cf.text(objc.send(running, "-[NSRunningApplication localizedName]")) || ownerName || executable;
  const id = cf.text(objc.send(running, "-[NSRunningApplication bundleIdentifier]")) || executable || name || "unknown";
  const policy = objc.send(running, "-[NSRunningApplication activationPolicy]");
  return {
    app: { id, name: name || id },
    aliases: [...new Set([executable, ownerName])].filter(Boolean),
    regular: running !== NIL && policy === NSApplicationActivationPolicyRegular,
  };
}

/** The process of the Dock, an app that every session has and that shows nothing private. */
export function dockPid({ cf, objc }: Services): number | undefined {
  const list = objc.call("+[NSRunningApplication runningApplicationsWithBundleIdentifier:]", cf.name(DOCK));
  const [running] = cf.items(list);
  return running ? objc.send(running, "-[NSRunningApplication processIdentifier]") : undefined;
}

/** Judges by roles alone. Every window has a title, so that does not count. */
function hasText({ ax, cf, system }: Services, window: Ref): boolean {
  const title = asElement(ax.get(window, "AXTitleUIElement"));
  const { tick } = new Budget(system.now, LIMITS);
  const queue: Node[] = [readNode(ax, window)];
  for (const parent of queue) {
    for (const node of childrenNear(ax, parent, { inWeb: false, tick })) {
      const isLabel = node.role === "AXStaticText" && !(title && cf.equal(title, node.element));
      // A tree too large to finish is not that of an app that exposes nothing.
      if (isLabel || isField(node) || node.role === "AXWebArea" || !tick()) return true;
      queue.push(node);
    }
  }
  return false;
}

/** Undefined if it has no window after all: closed apps keep hidden ones. */
function judge(services: Services, pid: number, onScreen: boolean): { remedy?: string } | undefined {
  const { ax } = services;
  try {
    const got = ax.batch(ax.application(pid), WINDOWS);
    const window = asElement(got.AXMainWindow) ?? asElements(got.AXWindows)[0];
    if (!window) return onScreen ? { remedy: NO_TEXT } : undefined;
    return hasText(services, window) || isSleepingElectron(ax, pid) ? {} : { remedy: NO_TEXT };
  } catch (error) {
    if (error instanceof ReadError) return { remedy: NO_ANSWER };
    throw error;
  }
}

/** The apps that have a window, on any Space. */
export function runningApps(services: Services): RunningApp[] {
  const { cf, server } = services;
  const onScreen = new Set(server.windows("on screen").map(({ pid }) => pid));
  const owners = new Map(server.windows("everywhere").map(({ pid, ownerName }) => [pid, ownerName]));
  return [...owners].flatMap(([pid, ownerName]) =>
    cf.scope(() => {
      const { app, aliases, regular } = identify(services, pid, ownerName);
      const verdict = regular || onScreen.has(pid) ? judge(services, pid, onScreen.has(pid)) : undefined;
      return verdict ? [{ app, aliases, readable: !verdict.remedy, ...verdict }] : [];
    })
  );
}
