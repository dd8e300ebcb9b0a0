import type { Check } from "../../../core/ports/platform.ts";
import { loads, missingPackages } from "../native/libraries.ts";
import { setUpDesktop } from "./desktop/mod.ts";

const WEB_VIEWS = ["libwebkit2gtk-4.1.so.0", "libwebkit2gtk-4.0.so.37"];

function checkLibraries(): Check {
  const missing = missingPackages();
  if (missing.length === 0) {
    return { name: "libraries", ok: true, detail: "libatspi, libdbus and libxcb are installed" };
  }
  const detail = `missing: ${missing.map(({ name }) => name).join(", ")}`;
  return { name: "libraries", ok: false, detail, remedy: `Install ${missing.map(({ debian }) => debian).join(" ")}.` };
}

function checkWebView(): Check {
  if (WEB_VIEWS.some(loads)) return { name: "web view", ok: true, detail: "WebKitGTK is installed" };
  const remedy = "Install libwebkit2gtk-4.1-0 to give the viewer its own window.";
  return { name: "web view", ok: false, detail: "WebKitGTK is missing, so the viewer opens in the browser", remedy };
}

/** What works on this desktop. `thorough` also tries each kind of read on the front window. */
export async function diagnose({ thorough }: { thorough: boolean }): Promise<Check[]> {
  const libraries = checkLibraries();
  if (!libraries.ok) return [libraries, checkWebView()];
  const { checkDesktop, checkReads } = await import("./desktop_checks.ts");
  return [libraries, ...checkDesktop(await setUpDesktop()), checkWebView(), ...thorough ? checkReads() : []];
}
