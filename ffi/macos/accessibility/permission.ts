import type { Access } from "../../../core/ports/observer.ts";
import { AxError } from "../native/ax.ts";
import { kAXErrorAPIDisabled } from "../native/constants.ts";
import { type Services, withServices } from "../native/services.ts";
import type { NativeSystem } from "../native/system.ts";
import { LAUNCH_LABEL } from "../shell/autostart.ts";
import { RECORDER_APP, recorderAppPath, runsAsApp } from "../shell/recorder_app.ts";
import { dockPid } from "./apps.ts";

const PANE = "System Settings > Privacy & Security > Accessibility";

/** The app that macOS holds responsible for this process, if it was started from one such as a terminal. */
function launchingApp(): string | undefined {
  if (Deno.env.get("XPC_SERVICE_NAME") === LAUNCH_LABEL) return undefined;
  const terminal = Deno.env.get("TERM_PROGRAM")?.replace("Apple_", "");
  // tmux puts its own name there, and is no app.
  return terminal && terminal !== "tmux" ? terminal : Deno.env.get("__CFBundleIdentifier");
}

/** The name to look for in System Settings. */
export function grantee(): string {
  if (runsAsApp()) return `"${RECORDER_APP.name}" (${recorderAppPath()})`;
  const app = launchingApp();
  return app ? `the app that started daybook (${app})` : Deno.execPath();
}

/** Whose permission it is, and what follows from that. */
export function whoseGrant(): string {
  if (runsAsApp()) return `The permission belongs to ${grantee()}, and must be given again after an update of Deno.`;
  if (!launchingApp()) return `The permission belongs to ${grantee()}, and must be given again when that is replaced.`;
  return `The permission belongs to ${grantee()}, so everything run there has it too. ` +
    `At login daybook runs on its own, and needs a permission of its own.`;
}

/** Whether a real read of the Dock works; undefined if that shows nothing. */
function canRead(services: Services): boolean | undefined {
  const { ax } = services;
  const dock = dockPid(services);
  try {
    return dock !== undefined && typeof ax.get(ax.application(dock), "AXRole") === "string" ? true : undefined;
  } catch (error) {
    if (error instanceof AxError) return error.code === kAXErrorAPIDisabled ? false : undefined;
    throw error;
  }
}

/** Why nothing can be read, if so. AXIsProcessTrusted may repeat an old answer, so a real read decides. */
export function blockage(services: Services): Access["blocked"] {
  if (!services.server.session()) {
    return { cause: "There is no desktop session.", remedy: "Start daybook on the Mac's own screen, not over SSH." };
  }
  const listed = (): boolean => services.ax.c.AXIsProcessTrusted() !== 0;
  if (canRead(services) ?? listed()) return undefined;
  const renew = "remove it from the list with the minus button and add it again";
  if (listed()) {
    return {
      cause: "The Accessibility permission was withdrawn or has gone stale.",
      remedy: `In ${PANE}, turn on ${grantee()}. If it is on already, ${renew}, then restart daybook.`,
    };
  }
  return {
    cause: "macOS has not given the Accessibility permission.",
    remedy: `Run \`daybook enable-accessibility\`, and turn on ${grantee()} in ${PANE}. If it is on already, ${renew}.`,
  };
}

function request(services: Services): string {
  const { ax, cf } = services;
  const blocked = blockage(services);
  if (blocked && !services.server.session()) return `${blocked.cause} ${blocked.remedy}`;
  const prompt = cf.dictionary(ax.c.kAXTrustedCheckOptionPrompt, cf.c.kCFBooleanTrue);
  const listed = ax.c.AXIsProcessTrustedWithOptions(prompt) !== 0;
  if (!blocked) return `The Accessibility permission is already given. ${whoseGrant()}`;
  if (listed) return `${blocked.cause} ${blocked.remedy}`;
  return `Turn on ${grantee()} in ${PANE}. A running daybook notices within seconds. ${whoseGrant()}`;
}

/** Opens the system's prompt if the permission is missing. Returns what the user should know. */
export function requestAccessibility(system: NativeSystem): string {
  return withServices(system, request);
}

/** Whether the permission is given, or undefined if there is no desktop session. It opens no prompt. */
export function hasAccessibility(system: NativeSystem): boolean | undefined {
  return withServices(system, (services) => services.server.session() ? !blockage(services) : undefined);
}

/** How the user takes the permission back. */
export const howToWithdraw = (): string => `Only you can take the permission back: turn off ${grantee()} in ${PANE}.`;
