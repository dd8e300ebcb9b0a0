import assert from "node:assert/strict";
import * as fc from "fast-check";
import { UserError } from "../../base/errors.ts";
import { settingsSchema } from "../../settings/schema.ts";
import { addressOf, parseDomain } from "./address.ts";
import { admit } from "../admit.ts";
import { compileRules, ruleMatches } from "./mod.ts";
import { SELF_TEST_TITLE, VIEWER_TITLE } from "./self.ts";

const app = (id, name = id) => ({ id, name });
const [editor, chromium] = [app("org.xfce.mousepad", "Mousepad"), app("chromium", "Chromium")];
/** `blocks` names the rule by which `admit` excludes a window, if one does. */
function admitting(rules) {
  const compiled = compileRules(settingsSchema.parse({ rules }).rules);
  return { blocks: (facts) => admit(facts, compiled).rule };
}
const defaults = admitting({});
const rulesOf = (list, modes = {}) => admitting({ ...modes, list: list.map((rule, i) => ({ id: i + 1, ...rule })) });

Deno.test("password managers, authenticators, wallets and prompts are excluded on all three systems", () => {
  const ids = `1Password.exe com.1password.1password com.agilebits.onepassword7 1Password-BrowserSupport
    2BUA8C4S2C.com.1password.browser-helper Bitwarden.exe com.bitwarden.desktop Dashlane com.lastpass.lastpassmacdesktop
    org.keepassxc.KeePassXC keepassxc KeePass.exe keepass2 com.apple.keychainaccess com.apple.Passwords
    com.apple.Passwords.MenuBarExtra org.gnome.seahorse.Application seahorse org.kde.kwalletmanager5 kwalletd6
    org.gnome.World.Secrets Enpass NordPass.exe ProtonPass.exe com.belmoussaoui.Authenticator com.authy.authy-mac
    com.yubico.yubioath electrum ledger-live-desktop Exodus.exe monero-wallet-gui pinentry-gnome3 org.gpgtools.pinentry-mac
    ssh-askpass ksshaskpass polkit-gnome-authentication-agent-1 lxpolkit gcr-prompter com.apple.SecurityAgent
    com.apple.LocalAuthentication.UIAgent consent.exe CredentialUIBroker.exe LogonUI.exe torbrowser daybook`;
  for (const id of ids.split(/\s+/)) assert.match(rulesOf([]).blocks({ app: app(id, "App") }) ?? "", /^built in/, id);
  assert.ok(defaults.blocks({ app: app("python3"), aliases: ["Electrum"] }));
  assert.ok(defaults.blocks({ app: app("firefox", "Tor Browser") }));
  assert.ok(defaults.blocks({ app: app("explorer.exe"), title: "Control Panel\\User Accounts\\Credential Manager" }));
});

Deno.test("so are shells, launchers, switchers, clipboard managers and notification daemons", () => {
  const ids = `gnome-shell org.gnome.Shell plasmashell org.kde.plasmashell kwin_wayland org.kde.krunner rofi wofi dmenu
    xfce4-panel xfce4-appfinder Xfce4-notifyd dunst com.github.hluk.copyq io.elementary.wingpanel waybar SearchHost.exe
    StartMenuExperienceHost.exe PowerToys.PowerLauncher.exe Flow.Launcher.exe Ditto.exe TextInputHost.exe com.apple.dock
    com.apple.Spotlight com.apple.notificationcenterui com.raycast.macos org.p0deje.Maccy com.lwouis.alt-tab-macos`;
  for (const id of ids.split(/\s+/)) assert.match(rulesOf([]).blocks({ app: app(id, "App") }) ?? "", /shells/, id);
});

Deno.test("ordinary apps are not", () => {
  const ids = `code Slack.exe com.apple.Terminal explorer.exe org.gnome.Nautilus compass mongodb-compass passenger
    timekeeper beekeeper-studio author keynote thunderbird libreoffice-writer deno featherpad org.kde.ark docker
    com.docker.docker powershell.exe com.apple.finder gnome-control-center cinnamon-settings plasma-discover`;
  for (const id of ids.split(/\s+/)) assert.equal(defaults.blocks({ app: app(id), title: "Notes" }), undefined, id);
});

Deno.test("web vaults and password pages are excluded, and what is written about them is not", () => {
  const page = (url, title = "Home") => rulesOf([]).blocks({ app: chromium, url, title });
  for (
    const url of [
      "https://my.1password.com/",
      "https://vault.bitwarden.com/#/",
      "about:logins",
      "chrome://password-manager/",
    ]
  ) {
    assert.ok(page(url), url);
  }
  assert.ok(page("https://home.example.net/", "Vaults | Vaultwarden Web"));
  assert.ok(page("moz-extension://0a1b/popup/index.html", "Bitwarden"));
  assert.equal(page("https://developer.1password.com/docs"), undefined);
  assert.equal(page("https://news.example/", "Bitwarden raises its prices"), undefined);
});

Deno.test("the default rule catches password as a word, and not in a file name", () => {
  const blocked = (title) => defaults.blocks({ app: editor, title }) !== undefined;
  for (
    const title of [
      "Reset your Password",
      "PASSWORD",
      "Enter password: vault",
      "New password.",
      "Password-protected area",
    ]
  ) {
    assert.ok(blocked(title), title);
  }
  const files = [
    "reset_password.ts",
    "password.ts - app",
    "reset-password.tsx",
    "password-reset.vue",
    "ResetPassword.java",
  ];
  for (const title of [...files, "~/src/password/main.go", "auth.password.spec.js", "Passwordless login"]) {
    assert.ok(!blocked(title), title);
  }
});

Deno.test("daybook's viewer is excluded anywhere, and a folder of that name is not", () => {
  assert.ok(defaults.blocks({ app: chromium, title: `${VIEWER_TITLE} - Chromium` }));
  assert.equal(defaults.blocks({ app: editor, title: "main.ts - daybook - Visual Studio Code" }), undefined);
  const strict = rulesOf([], { mode: "include" });
  assert.equal(strict.blocks({ app: app("daybook"), title: SELF_TEST_TITLE }), undefined);
  assert.ok(strict.blocks({ app: chromium, title: SELF_TEST_TITLE }));
});

Deno.test("an app rule takes an id, a name or an alias, whole and in any case", () => {
  const matches = (value, subject) => ruleMatches({ kind: "app", value }, subject);
  assert.ok(matches("MOUSEPAD", { app: editor }));
  assert.ok(matches("org.xfce.mousepad.desktop", { app: editor }));
  assert.ok(matches("slack", { app: app("Slack.exe", "Slack Desktop") }));
  assert.ok(matches("soffice", { app: app("writer"), aliases: ["soffice"] }));
  assert.ok(!matches("mouse", { app: editor }));
});

Deno.test("a domain may be typed as a URL, in any case, or as an IDN", () => {
  for (
    const typed of ["bank.example", " HTTPS://WWW.Bank.Example:8443/login?x=1 ", "*.bank.example", "bank.example."]
  ) {
    assert.equal(parseDomain(typed), "bank.example");
  }
  assert.equal(parseDomain("BÜCHER.example"), "xn--bcher-kva.example");
  assert.equal(parseDomain("localhost:3000"), "localhost");
  for (const typed of ["", "my bank", "https://", "*", "a.com,b.com", "file:///etc/hosts", "bank.*"]) {
    assert.throws(() => parseDomain(typed), UserError, typed);
  }
  assert.throws(() => rulesOf([{ kind: "domain", value: "my bank" }]), /Rule 1 cannot be used/);
});

Deno.test("a domain rule covers subdomains and every wrapping of the site's pages", () => {
  const rules = rulesOf([{ kind: "domain", value: "bänk.example" }]);
  const inner = encodeURIComponent("https://bänk.example/a");
  for (
    const url of [
      "https://bänk.example/",
      "http://user@Login.XN--BNK-QLA.example.:8080/x",
      "view-source:https://bänk.example/",
      "blob:https://xn--bnk-qla.example/1f2e",
      "filesystem:https://bänk.example/temporary/a",
      `about:reader?url=${inner}`,
      `about:neterror?e=dnsNotFound&u=${inner}`,
      `view-source:about:reader?url=${inner}`,
      `chrome-distiller://1f2e/?url=${inner}`,
      `read://https_b.example/?url=${inner}`,
      "bänk.example/account",
    ]
  ) assert.equal(rules.blocks({ app: chromium, url }), "rule 1: domain bänk.example", url);
  for (const url of ["https://notbänk.example/", "https://bänk.example.org/", "https://bänk.example@other.example/"]) {
    assert.equal(rules.blocks({ app: chromium, url }), undefined, url);
  }
});

Deno.test("include mode records only what is listed, and a block beats an allow", () => {
  const list = [{ kind: "app", value: "mousepad", include: true }, { kind: "title", value: "Diary" }];
  const rules = rulesOf(list, { mode: "include" });
  assert.equal(rules.blocks({ app: editor, title: "Notes" }), undefined);
  assert.equal(rules.blocks({ app: editor, title: "my DIARY" }), "rule 2: title Diary");
  assert.match(rules.blocks({ app: chromium }), /include mode/);
  assert.equal(rulesOf(list).blocks({ app: chromium }), undefined);
  assert.ok(
    rulesOf([{ kind: "app", value: "keepassxc", include: true }], { mode: "include" }).blocks({
      app: app("keepassxc"),
    }),
  );
});

Deno.test("include mode for sites binds browsers only", () => {
  const list = [{ kind: "domain", value: "work.example", include: true }, { kind: "domain", value: "hr.work.example" }];
  const rules = rulesOf(list, { siteMode: "include" });
  assert.equal(rules.blocks({ app: chromium, url: "https://wiki.work.example/" }), undefined);
  for (const url of ["https://hr.work.example/", "https://other.example/", "file:///tmp/a.html"]) {
    assert.ok(rules.blocks({ app: chromium, title: "Page", url }), url);
  }
  assert.equal(rules.blocks({ app: app("slack"), title: "Chat", url: "https://app.slack.com/" }), undefined);
});

Deno.test("no URL or typed domain makes the parsers fail in another way than by refusing", async () => {
  const piece = fc.constantFrom(
    "view-source:",
    "blob:",
    "about:reader?url=",
    "https://",
    "%",
    ".",
    ":",
    "[",
    "@",
    "a",
    "ß",
  );
  const text = fc.array(fc.oneof(piece, fc.string({ unit: "binary" }))).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(text, (typed) => {
      addressOf(typed);
      let host;
      try {
        host = parseDomain(typed);
      } catch (error) {
        return error instanceof UserError;
      }
      return parseDomain(host) === host;
    }),
    { seed: 3, numRuns: 2000 },
  );
});
