/** The apps that have a window, and what to do about those that expose no text. */

import type { RunningApp } from "../../../core/ports/observer.ts";
import { PROXY } from "../accessibility/bus.ts";
import type { Frame } from "../accessibility/directory.ts";
import { isOfApp } from "../accessibility/match.ts";
import { identify, type Identity } from "./identity.ts";
import type { DisplayWindow } from "../display/window.ts";
import { executableOf } from "../native/process.ts";

const RESTART = "Restart it once accessibility is on.";
const REMEDIES: [RegExp, string][] = [
  [
    /^(?:xterm|urxvt|rxvt|st|foot|footclient|alacritty|kitty|wezterm.*|ghostty)$/,
    "This terminal has no accessibility support. GNOME Terminal, Xfce Terminal, Tilix and Konsole can be read.",
  ],
  [
    /chrom|brave|edge|vivaldi|opera|electron|^(?:code|codium|slack|discord|signal-desktop|obsidian|cursor)$/,
    `${RESTART} If that is not enough, start it with --force-renderer-accessibility and ACCESSIBILITY_ENABLED=1.`,
  ],
  [/firefox|thunderbird|librewolf/, `${RESTART} In about:config, accessibility.force_disabled must not be 1.`],
  [/^(?:java|jetbrains.*)$/, "Install libatk-wrapper-java, turn on its screen reader support, and restart it."],
];
const OTHERWISE = `${RESTART} A Qt app may need QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1; some apps expose no text at all.`;

const MONACO = 'If what is in its editor is missing, set "editor.accessibilitySupport" to "on".';
/** For apps that are on the bus, and may yet keep some of their text to themselves. */
const ADVICE = new Map(["code", "codium", "cursor"].map((id) => [id, MONACO]));

function remedyFor({ app, aliases }: Identity): string {
  const names = [app.id, ...aliases].map((name) => name.toLowerCase());
  return REMEDIES.find(([pattern]) => names.some((name) => pattern.test(name)))?.[1] ?? OTHERWISE;
}

/** The frames of the app that has `window`. Two apps may give a window the same title, so that counts last. */
function framesOf(window: DisplayWindow, frames: Frame[], windows: DisplayWindow[]): Frame[] {
  const ofProcess = frames.filter(({ pid }) => pid === window.pid);
  if (ofProcess.length) return ofProcess;
  const possible = frames.filter(({ pid }) => !window.pid || executableOf(pid) === PROXY);
  const ofApp = possible.filter((frame) => isOfApp(window, frame));
  if (ofApp.length) return ofApp;
  const hasTwin = windows.some(({ key, title }) => key !== window.key && title === window.title);
  return hasTwin || !window.title ? [] : possible.filter(({ name }) => name === window.title);
}

/** `frames` are the windows on the accessibility bus, and `windows` those that the display server lists. */
export function runningApps(frames: Frame[], windows: DisplayWindow[]): RunningApp[] {
  const unmatched = new Set(frames);
  const listed = windows.map((window) => {
    const own = framesOf(window, frames, windows);
    for (const frame of own) unmatched.delete(frame);
    return {
      ...identify(executableOf(window.pid || (own[0]?.pid ?? 0)), window.classes, own[0]?.appName),
      readable: own.length > 0,
    };
  });
  const others = [...unmatched].map(({ pid, appName }) => ({
    ...identify(executableOf(pid), [], appName),
    readable: true,
  }));
  const apps = new Map<string, RunningApp>();
  for (const found of [...listed, ...others]) {
    if (apps.get(found.app.id)?.readable) continue;
    apps.set(found.app.id, { ...found, remedy: found.readable ? ADVICE.get(found.app.id) : remedyFor(found) });
  }
  return [...apps.values()];
}
