import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Labeller } from "./labels.ts";

const rowOf = (app, title, url = null) => ({ app, key: app, name: app, title, url, since: 0, until: 1 });

function projectOf(row, { rules = [], around = [] } = {}) {
  const labeller = new Labeller(rules, () => around);
  return labeller.labelOf(labeller.windowOf(row), 0).project;
}

const SHOP = [
  ["Code", "cart.ts - shop - Visual Studio Code"],
  ["Code", "● a - b.ts - shop [SSH: box] - Work - Visual Studio Code - Insiders"],
  ["Code", "Welcome - shop (Workspace) - Visual Studio Code"],
  ["Code", "cart.ts (Working Tree) (cart.ts) - shop - Visual Studio Code"],
  ["com.microsoft.VSCode", "cart.ts — shop"],
  ["Cursor", "Makefile - shop - Cursor"],
  ["jetbrains-idea", "shop – Cart.java [shop.main]"],
  ["pycharm64.exe", "shop [C:\\work\\shop] – cart.py"],
  ["devenv.exe", "shop (Running) - Microsoft Visual Studio"],
  ["com.apple.dt.Xcode", "shop — Cart.swift"],
  ["dev.zed.Zed", "shop — cart.rs"],
  ["dev.zed.Zed", "cart.rs — shop"],
  ["sublime_text", "~/x/cart.ts • (shop) - Sublime Text (UNREGISTERED)"],
  ["Eclipse", "workspace - shop/src/Cart.java - Eclipse IDE"],
  ["gedit", "*cart.ts (~/Projects/shop/api) - gedit"],
  ["Mousepad", "/home/dev/src/shop/notes.txt - Mousepad"],
  ["kitty", "cart.ts + (~/code/shop/src) - NVIM"],
  ["xterm", "dev@box: ~/src/shop/api"],
  ["Xfce Terminal", "Terminal - dev@box:~/go/src/github.com/acme/shop/cmd"],
  ["mintty", "MINGW64:/c/Users/dev/source/repos/shop"],
  ["WindowsTerminal.exe", "C:\\Users\\dev\\Documents\\GitHub\\shop"],
  ["pwsh.exe", "PS D:\\dev\\shop\\api>"],
  ["foot", "npm test ~/src/shop"],
  ["Konsole", "~/src/shop : bash — Konsole"],
  ["Chromium", "Fix", "https://www.github.com/acme/shop/pull/12/files?w=1"],
  ["Chromium", "Fix", "https://gitlab.com/acme/web/shop/-/merge_requests/3"],
  ["Chromium", "Fix", "https://code.acme.example/acme/shop/-/issues/3"],
  ["Firefox", "Fix by dev · Pull Request #12 · acme/shop · GitHub — Mozilla Firefox"],
  ["Chromium", "cart.ts - shop - code-server", "http://localhost:8080/?folder=/home/dev/shop"],
];

const NONE = [
  ["Code", "Welcome - Visual Studio Code"],
  ["Code", "notes.md - Visual Studio Code"],
  ["Code", "notes - draft.md - Visual Studio Code"],
  ["Code", "buy milk - eggs • Untitled-1 - Visual Studio Code"],
  ["Code", "a.ts - Untitled (Workspace) - Visual Studio Code"],
  ["Code", "a.pdf - Downloads - Visual Studio Code"],
  ["jetbrains-idea", "Settings"],
  ["xterm", "dev@box: ~"],
  ["xterm", "dev@box: ~/src"],
  ["xterm", "dev@box: ~/Downloads/src/thing"],
  ["xterm", "dev@box: ~/taxes"],
  ["xterm", "root@box: /usr/src/linux"],
  ["xterm", "dev@box: /var/log"],
  ["cmd.exe", "C:\\Windows\\system32\\cmd.exe"],
  ["Mousepad", "~/work/notes.txt - Mousepad"],
  ["Slack", "general - acme - Slack"],
  ["Thunderbird", "Re: ~/src/shop is broken"],
  ["Chromium", "a.ts - shop - Visual Studio Code", "https://blog.example/post"],
  ["Chromium", "Settings", "https://github.com/settings/profile"],
  ["Chromium", "acme", "https://github.com/orgs/acme/people"],
  ["Chromium", "acme", "https://github.com/acme"],
  ["Chromium", "Docs", "https://docs.github.com/en/actions"],
  ["Chromium", "Docs", "https://docs.gitlab.com/ee/ci"],
  ["Chromium", "Group", "https://gitlab.com/groups/acme/-/issues"],
  ["Chromium", "Me", "https://gitlab.com/dashboard/merge_requests"],
];

Deno.test("editors, terminals and forges name one project", () => {
  for (const window of SHOP) assert.equal(projectOf(rowOf(...window)), "shop", window.join(" | "));
});

Deno.test("no project is invented", () => {
  for (const window of NONE) assert.equal(projectOf(rowOf(...window)), "Other", window.join(" | "));
});

Deno.test("a doubtful name counts once another window has shown it to be a project", () => {
  const around = [rowOf(...SHOP[0])];
  const doubtful = [
    ["xterm", "dev@box: ~/shop/api"],
    ["Konsole", "shop : bash — Konsole"],
    ["com.apple.Terminal", "shop — -zsh — 80×24"],
    ["Code", "shop - Visual Studio Code"],
  ];
  for (const window of doubtful) {
    assert.deepEqual([projectOf(rowOf(...window)), projectOf(rowOf(...window), { around })], ["Other", "shop"]);
  }
  assert.equal(projectOf(rowOf("xterm", "dev@box: ~/src/acme/shop"), { around }), "shop");
});

Deno.test("the user's rules win, and the narrowest of them first", () => {
  const rules = [
    { name: "Browsing", kind: "app", value: "chromium" },
    { name: "Acme", kind: "site", value: "github.com/acme" },
    { name: "Reviews", kind: "title", value: "pull request" },
    { name: "Client", kind: "path", value: "/home/dev/src/shop" },
  ];
  const windows = [
    ["Chromium", "x", "https://github.com/acmecorp/shop"],
    ["Chromium", "x", "https://github.com/Acme/shop"],
    ["Chromium", "Pull Request", "https://github.com/acme/shop"],
    ["xterm", "dev@box: ~/src/shop/api"],
    ["xterm", "dev@box: ~/src/shopping"],
    SHOP[0],
  ];
  const projects = windows.map((window) => projectOf(rowOf(...window), { rules }));
  assert.deepEqual(projects, ["Browsing", "Acme", "Reviews", "Client", "shopping", "Client"]);
});

Deno.test("whatever the title, a project's name stands in it", () => {
  const piece = fc.constantFrom(
    " - ",
    " — ",
    "~/",
    "src/",
    "a@b: ",
    "(",
    ")",
    "[",
    "]",
    "x.ts",
    "shop",
    " ",
    "\\",
    "..",
  );
  const title = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(fc.constantFrom(...SHOP.map(([app]) => app)), title, (app, title) => {
      const project = projectOf(rowOf(app, title));
      return project === "Other" || (project !== "" && title.includes(project));
    }),
    { seed: 22, numRuns: 2000 },
  );
});
