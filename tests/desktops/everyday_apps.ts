/**
 * Twenty apps as they come. Each `open` shows `words` in a new window, and `type` enters other words there. An app
 * without `type` is only for looking at.
 */

import { dirname, join } from "node:path";
import { openWorkbench, provideCodeServer } from "../support/code_server.ts";
import { firefoxPreferences } from "../support/desktop_apps.ts";
import { until } from "../support/scratch.ts";

export const PACKAGES = `
  alacritty default-jre emacs-gtk evince geany gnome-terminal jedit kate kitty konsole libatk-wrapper-java
  libatk-wrapper-java-jni libgl1-mesa-dri libreoffice-calc libreoffice-gtk3 libreoffice-writer nautilus okular
  thunderbird vim-gtk3
`.trim().split(/\s+/);

const KEY_MS = 150;

function write(desk, name, text) {
  const path = join(desk.root, name);
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, text);
  return path;
}

function pdf(words) {
  const drawing = `BT /F 14 Tf 20 150 Td (${words}) Tj ET`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
    `<</Length ${drawing.length}>>stream\n${drawing}\nendstream`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
  ];
  let text = "%PDF-1.4\n";
  let index = "xref\n0 6\n0000000000 65535 f \n";
  for (const [i, object] of objects.entries()) {
    index += `${String(text.length).padStart(10, "0")} 00000 n \n`;
    text += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${text}${index}trailer<</Size 6/Root 1 0 R>>\nstartxref\n${text.length}\n%%EOF\n`;
}

const untilInEditor = (desk) =>
  until("the focus to be in an editor", async () => (await desk.json("now")).element?.role === "text_area");

/** Presses `keys`, and types the words. */
const after = (...keys) => async (desk, words) => {
  if (keys.length) await desk.key(...keys);
  await desk.type(words, { keyMs: KEY_MS });
};

const terminal = (...argv) => ({
  open: (desk, words) => desk.open([...argv, "sh", "-c", `echo ${words}; PS1='$ ' exec bash --norc`]),
  type: (desk, words) => after()(desk, `echo ${words}\n`),
});

const editor = (argv, { keys = ["ctrl+End"], name = `${argv[0]}.txt`, env = {} } = {}) => ({
  open: (desk, words) => desk.open([...argv, write(desk, name, `${words}\n`)], { title: RegExp.escape(name), env }),
  type: after(...keys),
});

const viewer = (program) => ({
  open: (desk, words) => desk.open([program, write(desk, `${program}.pdf`, pdf(words))], { title: `${program}.pdf` }),
});

const browser = (name) => ({
  open: (desk, words) =>
    desk[name](desk.serve(`<title>Notes</title><p>${words}</p><textarea autofocus></textarea>`), { title: "Notes" }),
  type: after(),
});

function office(argv, options) {
  const { open, type } = editor(["soffice", "--nologo", "--norestore", ...argv], options);
  const noTips = `<oor:items xmlns:oor="http://openoffice.org/2001/registry">
    <item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
    </oor:items>`;
  return {
    open(desk, words) {
      write(desk, ".config/libreoffice/4/user/registrymodifications.xcu", noTips);
      return open(desk, words);
    },
    type: (desk, words) => type(desk, `${words}\n`),
  };
}

export function openThunderbird(desk, words) {
  const preferences = {
    ...firefoxPreferences(desk.pages.port()),
    "mail.shell.checkDefaultClient": false,
    "mailnews.start_page.enabled": false,
    "mail.inappnotifications.enabled": false,
    "mail.rights.version": 1,
    "mail.accountmanager.accounts": "account1",
    "mail.accountmanager.defaultaccount": "account1",
    "mail.accountmanager.localfoldersserver": "server1",
    "mail.account.account1.server": "server1",
    "mail.account.account1.identities": "id1",
    "mail.identity.id1.useremail": "me@example.com",
    "mail.server.server1.type": "none",
    "mail.server.server1.hostname": "Local Folders",
    "mail.server.server1.userName": "nobody",
  };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  const profile = dirname(write(desk, "thunderbird/user.js", lines.join("")));
  const message = write(desk, "berth.eml", `From: office@example.com\r\nSubject: Berth\r\n\r\n${words}\r\n`);
  return desk.open(["thunderbird", "--profile", profile, "--file", message], { title: "Berth" });
}

/** Java finds its home folder by the user's account, and not by HOME. */
export function openJEdit(desk, words, javaOptions = "") {
  write(desk, ".jedit/properties", "firstTime=false\ntip.show=false\n");
  const env = { JAVA_TOOL_OPTIONS: `-Duser.home=${desk.root} ${javaOptions}` };
  return editor(["jedit", "-nosplash", "-noserver"], { env }).open(desk, words);
}

export const APPS = {
  "GNOME Terminal": {
    ...terminal(),
    async open(desk, words) {
      desk.launch(["/usr/libexec/gnome-terminal-server"]);
      await desk.exec("gdbus", "wait", "--session", "--timeout", 60, "org.gnome.Terminal");
      const opened = await terminal("gnome-terminal", "--").open(desk, words);
      return { ...opened, stop: () => desk.exec("wmctrl", "-ic", opened.window) };
    },
  },
  "Xfce Terminal with tmux": {
    ...terminal(
      "xfce4-terminal",
      "--disable-server",
      "-x",
      "tmux",
      "-u",
      "-S",
      "tmux.socket",
      "-f",
      "/dev/null",
      "new",
    ),
    close: (desk) => desk.attempt("tmux", "-S", "tmux.socket", "kill-server"),
  },
  "Konsole": terminal("konsole", "-e"),
  "kitty": terminal("kitty", "-o", "update_check_interval=0"),
  "Alacritty": terminal("alacritty", "-e"),
  "xterm": terminal("xterm", "-e"),
  "VS Code": {
    async open(desk, words) {
      await provideCodeServer(desk);
      await openWorkbench(desk, dirname(write(desk, "project/notes.txt", `${words}\n`)), "notes.txt");
      await untilInEditor(desk);
      // Until then, doctor goes by the workbench that was read while the editor loaded.
      await until("doctor to judge the editor", async () => !(await desk.json("doctor")).apps[0].readable);
    },
    type: after("ctrl+End"),
  },
  "Kate": editor(["kate", "--block"]),
  "Geany": editor(["geany", "--new-instance"]),
  "GVim": editor(["gvim", "--nofork"], { keys: ["o"] }),
  "Emacs": editor(["emacs", "--no-splash"]),
  "jEdit": { open: openJEdit, type: after("ctrl+End") },
  "Writer": office(["--writer"], { name: "writer.txt", keys: ["ctrl+End", "Return"] }),
  "Calc": office(["--calc", "--infilter=CSV:44,34,76"], { name: "calc.csv", keys: ["Down"] }),
  "Evince": viewer("evince"),
  "Okular": viewer("okular"),
  "Files": {
    open: (desk, words) => desk.open(["nautilus", dirname(write(desk, `papers/${words}`, ""))], { title: "papers" }),
  },
  "Thunderbird": {
    open: openThunderbird,
    async type(desk, words) {
      await desk.key("ctrl+r");
      await desk.titled("Re: Berth");
      await untilInEditor(desk);
      await after()(desk, words);
    },
  },
  "Chromium": browser("chromium"),
  "Firefox": browser("firefox"),
};
