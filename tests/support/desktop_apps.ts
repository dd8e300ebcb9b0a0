import { join } from "node:path";
import { until } from "./scratch.ts";

const START_MS = 90_000;

/** The argv of Chromium with no way out but `proxy`. */
export function chromiumCommand(profile, proxy) {
  return [
    "chromium",
    ...Deno.uid() === 0 ? ["--no-sandbox", "--test-type"] : [],
    `--user-data-dir=${profile}`,
    `--proxy-server=${proxy}`,
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-features=Translate,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable",
    "--no-first-run",
    "--no-default-browser-check",
    "--password-store=basic",
    "--window-position=0,0",
    "--window-size=1200,760",
  ];
}

export function firefoxPreferences(port, language) {
  return {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": port,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": port,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "dom.security.https_first": false,
    "dom.security.https_first_pbm": false,
    "browser.shell.checkDefaultBrowser": false,
    "browser.aboutwelcome.enabled": false,
    "browser.preonboarding.enabled": false,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.translations.enable": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "termsofuse.bypassNotification": true,
    "security.sandbox.warn_unprivileged_namespaces": false,
    "signon.rememberSignons": false,
    "intl.locale.requested": language ?? "en-US",
  };
}

/** Launchers for real apps. Each resolves, once its new window is in front, to `{pid, window, stop, activate}`. */
export function apps({ root, language, pages, launch, windows, activate }) {
  let files = 0;

  /** Starts `argv` and waits for a new window whose title matches `title`. */
  async function open(argv, { title = /./, env = {} } = {}) {
    const before = new Set((await windows()).map(({ id }) => id));
    const started = launch(argv, { env });
    const isNew = (window) => !before.has(window.id) && window.title.match(title);
    const { id } = await until(`a window of ${argv[0]}`, async () => (await windows()).find(isNew), START_MS);
    await activate(id);
    return { ...started, window: id, activate: () => activate(id) };
  }

  const editor = (...argv) => (text = "", { name = `note-${++files}.txt`, ...options } = {}) => {
    Deno.writeTextFileSync(join(root, name), text);
    return open([...argv, join(root, name)], { title: RegExp.escape(name), ...options });
  };

  return {
    open,
    /** The editors take the text of the file to open, and `{name}`. */
    mousepad: editor("mousepad", "--disable-server"),
    textEditor: editor("gnome-text-editor", "--standalone"),
    featherpad: editor("featherpad", "--standalone"),

    /** xfce4-terminal running bash, with the prompt "$ ". */
    terminal: ({ args = [], ...options } = {}) =>
      open(["xfce4-terminal", "--disable-server", ...args, "-x", "env", "PS1=$ ", "bash", "--norc"], options),

    /** A second call with the same `profile` opens another window of the same process. `app` makes an --app window. */
    chromium: (url, { args = [], app = false, profile = "chromium", ...options } = {}) =>
      open([
        ...chromiumCommand(join(root, profile), `127.0.0.1:${pages.port()}`),
        ...args,
        ...app ? [`--app=${url}`] : ["--new-window", url],
      ], options),

    /** `args` come just before the URL, as "--private-window" must. */
    firefox(url, { args = ["--new-window"], preferences = {}, profile = "firefox", ...options } = {}) {
      const folder = join(root, profile);
      const lines = Object.entries({ ...firefoxPreferences(pages.port(), language), ...preferences })
        .map(([name, value]) => `user_pref(${JSON.stringify(name)}, ${JSON.stringify(value)});\n`);
      Deno.mkdirSync(folder, { recursive: true });
      Deno.writeTextFileSync(join(folder, "user.js"), lines.join(""));
      return open(["firefox-esr", "--profile", folder, ...args, url], options);
    },
  };
}
