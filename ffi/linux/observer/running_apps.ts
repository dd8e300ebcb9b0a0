/** The apps that have a window, and what to do about those that expose no text. */

import type { RunningApp } from "../../../core/ports/observer.ts";
import { PROXY } from "../accessibility/bus.ts";
import type { Frame } from "../accessibility/directory.ts";
import { isOfApp } from "../accessibility/match.ts";
import { identify, type Identity } from "./identity.ts";
import type { DisplayWindow } from "../display/window.ts";
import { executableOf } from "../native/process.ts";

const RESTART = "Restart it once accessibility is on.";
const JAVA_OPTIONS = "-Xbootclasspath/a:/usr/share/java/java-atk-wrapper.jar " +
  "-Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper";
const REMEDIES: [RegExp, string][] = [
  [
    /^(?:xterm|urxvt|rxvt|st|foot|footclient|alacritty|kitty|wezterm.*|ghostty)$/,
    "This terminal has no accessibility support. `daybook hook bash --install` records the commands that you run in it.",
  ],
  [
    /chrom|brave|edge|vivaldi|opera|electron|^(?:code|codium|slack|discord|signal-desktop|obsidian|cursor)$/,
    `${RESTART} If that is not enough, start it with \`--force-renderer-accessibility\` and \`ACCESSIBILITY_ENABLED=1\`.`,
  ],
  [/firefox|thunderbird|librewolf/, `${RESTART} In about:config, \`accessibility.force_disabled\` must not be 1.`],
  [
    /^java$/,
    "Install libatk-wrapper-java and libatk-wrapper-java-jni, and start it with " +
    `\`JAVA_TOOL_OPTIONS="${JAVA_OPTIONS}"\`. That exposes its standard controls, but not an editor that it draws itself.`,
  ],
];

function remedyFor({ app, aliases }: Identity): string {
  const names = [app.id, ...aliases].map((name) => name.toLowerCase());
  return REMEDIES.find(([pattern]) => names.some((name) => pattern.test(name)))?.[1] ?? RESTART;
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

/**
 * `frames` are the windows on the accessibility bus, and `windows` those that the display server lists. `exposes` says
 * whether an app's frames have content.
 */
export function runningApps(
  frames: Frame[],
  windows: DisplayWindow[],
  exposes: (app: Identity, frames: Frame[]) => boolean = () => true,
): RunningApp[] {
  const listed = windows.map((window) => {
    const own = framesOf(window, frames, windows);
    return { ...identify(executableOf(window.pid || (own[0]?.pid ?? 0)), window.classes, own[0]?.appName), own };
  });
  const others = frames.filter((frame) => !listed.some(({ own }) => own.includes(frame)))
    .map((frame) => ({ ...identify(executableOf(frame.pid), [], frame.appName), own: [frame] }));
  return [...Map.groupBy([...listed, ...others], ({ app }) => app.id).values()].map((found) => {
    const { app, aliases } = found.find(({ own }) => own.length) ?? found[0]!;
    const own = [...new Set(found.flatMap(({ own }) => own))];
    if (own.length === 0) return { app, aliases, readable: false, remedy: remedyFor({ app, aliases }) };
    return { app, aliases, readable: exposes({ app, aliases }, own) };
  });
}
