/** What is excluded whatever the rules say. */

import type { FrontWindow } from "../../ports/observer.ts";
import { type Address, isWithin } from "./address.ts";
import { anyOf, appKeys } from "./names.ts";
import { SHELL_NAMES, SHELLS } from "./shells.ts";

/** Names that mean the product wherever they stand in an app's id, so that its helpers are caught too. */
const PASSWORD_BRANDS = anyOf(String.raw`
  1password onepassword agilebits bitwarden vaultwarden goldwarden keyguard dashlane lastpass keepass\w* keeweb macpass
  kypass strongbox enpass nordpass roboform proton~pass keeper~(?:security|password\w*) keepersecurity callpod padloc
  passbolt psono passwordsafe pwsafe sticky~password safeincloud msecure zoho~vault qtpass gopass\w* authpass
  password~(?:manager|safe|store|gorilla|depot|boss)\w* keychain~access kwallet\w* ksecretd gnome~keyring\w*
`);

const CREDENTIAL_STORES = "password managers and credential stores";

/** What each kind of app is called: `within` anywhere in a name between separators, `whole` as all of it. */
const APPS: { what: string; within?: string; whole: string }[] = [
  { what: "daybook itself", whole: anyOf(String.raw`(?:[a-z]+\.){0,3}daybook daybook~(?:viewer|webview)`) },
  {
    what: CREDENTIAL_STORES,
    within: PASSWORD_BRANDS,
    whole: anyOf(String.raw`
      passwords com\.apple\.passwords.* icloud~passwords\w* passwords~and~keys (?:org\.gnome\.)?seahorse.* keeper
      (?:org\.gnome\.world\.)?secrets revelation buttercup pw\.buttercup.* credential~manager credwiz keymgr
      (?:org\.kde\.)?(?:kleopatra|kgpg|keepsecret|plasma~pass) gpa gpg~keychain org\.gpgtools\..* gcr~viewer
      me\.proton\.pass.* in\.sinew\..* com\.outercorner\.secrets.* app\.drey\.keyrack key~rack
    `),
  },
  {
    what: "authenticators",
    within: anyOf(String.raw`
      authenticator authy yubioath\w* yubikey~manager ykman\w* otpclient keysmith winauth ente~auth 2fas 2fast
      okta~verify duo~desktop securid otp~(?:auth|manager) raivo numberstation
    `),
    whole: anyOf(String.raw`io\.ente\.auth step~two com\.neilsardesai\.step-two.* com\.okta\.mobile vip~access`),
  },
  {
    what: "wallets",
    within: anyOf(String.raw`
      wallet electrum\w* electron~cash ledger~live trezor\w* metamask wasabi~wallet wassabee sparrowwallet exodus
      (?:bitcoin|litecoin|dogecoin|dash)~(?:qt|core) monero bitbox\w* daedalus coinomi bluewallet bisq\d?
    `),
    whole: anyOf(String.raw`sparrow feather org\.featherwallet\..* com\.ledger\..* specter(?:~desktop)? guarda`),
  },
  {
    what: "the system's password prompts",
    within: anyOf(String.raw`
      pinentry \w*askpass \w*polkit\w* policykit\d? pkexec gcr~prompter systemprompter gksu(?:do)? kdesu(?:do)?
      lxqt~sudo securityagent localauthentication coreautha credentialuibroker kscreenlocker xscreensaver
    `),
    whole: anyOf(String.raw`
      consent logonui lockapp windows~security credential~dialog~xaml~host (?:com\.apple\.)?loginwindow
      (?:com\.apple\.)?(?:authorizationhost|netauthagent) (?:xfce4|mate|gnome|cinnamon)~screensaver.*
      swaylock i3lock hyprlock light~locker
    `),
  },
  { what: SHELLS, whole: SHELL_NAMES },
];

const APP_PATTERNS = APPS.map(({ what, within, whole }) => ({
  what,
  pattern: new RegExp(`^${whole}$${within ? `|(?<![a-z])${within}(?![a-z])` : ""}`),
}));

/** Parts of the system that show many things, a store of credentials among them. */
const SYSTEM_HOST = /^(?:explorer|control|rundll32|applicationframehost|com\.apple\.systempreferences)$/;
const CREDENTIAL_PANEL = new RegExp(`(?:^|\\\\)${
  anyOf(String.raw`
    credential~manager stored~user~names~and~passwords passwords anmeldeinformationsverwaltung passwörter
    gestionnaire~d.identification mots~de~passe administrador~de~credenciales contraseñas gerenciador~de~credenciais
    gestione~credenziali referentiebeheer диспетчер~уч[её]тных~данных 資格情報マネージャー 凭据管理器 자격~증명~관리자
  `)
}(?:$|\\\\)`);

const VAULT_DOMAINS = `
  1password.com 1password.ca 1password.eu vault.bitwarden.com vault.bitwarden.eu send.bitwarden.com lastpass.com
  lastpass.eu app.dashlane.com console.dashlane.com keepersecurity.com keepersecurity.eu keepersecurity.com.au
  keepersecurity.ca keepersecurity.jp app.nordpass.com pass.proton.me passwords.google.com online.roboform.com
  app.keeweb.info vault.zoho.com vault.zoho.eu vault.zoho.in cloud.passbolt.com web.padloc.app psono.pw auth.ente.io
  suite.trezor.io myetherwallet.com
`.trim().split(/\s+/);
/** What a company writes about its product is no vault. */
const PUBLIC_SUBDOMAIN = /^(?:blog|support|developer|docs|help|status)\./;
const VAULT_HOST = /^(?:vaultwarden|bitwarden|passbolt|psono|keeweb)\.[^.]+\./;
const VAULT_TITLE =
  /(?:^|[|–—-] )(?:(?:bitwarden|vaultwarden) web(?: vault)?|passbolt|keeweb)(?: [–—-] [^|]*)?$|^passbolt \|/;
const PASSWORD_PAGE = /^(?:about:logins|[a-z]+:\/\/(?:password-manager|wallet|settings\/(?:\w+\/)?passwords))/i;
const PASSWORD_BRAND = new RegExp(`(?<![a-z])${PASSWORD_BRANDS}(?![a-z])|metamask|wallet|authenticator`);

/** The kind of always-excluded app that one of `keys`, from `appKeys`, names. `title` is folded. */
export function builtInApp(keys: string[], title = ""): string | undefined {
  if (keys.some((key) => SYSTEM_HOST.test(key)) && CREDENTIAL_PANEL.test(title)) return CREDENTIAL_STORES;
  return APP_PATTERNS.find(({ pattern }) => keys.some((key) => pattern.test(key)))?.what;
}

/** Whether the window is a part of the desktop itself, by its type or by the name of its app. */
export function isShell(window: FrontWindow): boolean {
  return window.shell === true || builtInApp(appKeys(window)) === SHELLS;
}

/** Whether the page is a web vault, or a browser's or an extension's page of passwords. `title` is folded. */
export function isVault(url: string, { kind, host }: Address, title: string): boolean {
  if (kind === "internal") return PASSWORD_PAGE.test(url);
  if (kind === "extension") return PASSWORD_BRAND.test(title);
  if (kind !== "web") return false;
  if (VAULT_HOST.test(host) || VAULT_TITLE.test(title)) return true;
  return !PUBLIC_SUBDOMAIN.test(host) && VAULT_DOMAINS.some((domain) => isWithin(host, domain));
}

/** The built-in exclusions in words, for listings. */
export const BUILT_IN: string[] = [
  ...APPS.map(({ what }) => what),
  "web vaults and browsers' password pages",
  "private and guest browser windows",
  "password, PIN, one-time code and card fields",
];
