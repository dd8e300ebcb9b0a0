/**
 * GNOME Shell 48 and KDE Plasma 6.3 on Wayland, for tests with real apps. Both have the same methods.
 *
 * ```ts
 * await using desk = await gnome();
 * await desk.install();
 * await desk.record();
 * await desk.open(["kitty", "--title", "Build"], "Build");
 * await desk.type("make\n");
 * await desk.visited("Build");
 * await desk.screenshot("screen.png");
 * ```
 */

import { join } from "node:path";
import { linesOf } from "../../core/base/lines.ts";
import { decode } from "../screenshots/pixels.ts";
import { until } from "../support/scratch.ts";
import { startBox } from "./box.ts";

const APP_MS = 60_000;
const PICTURES = Deno.env.get("DAYBOOK_PICTURES");

/** What does not depend on the shell. `controls` has `front`, `raise`, `input`, `capture` and the like. */
function desktop(box, controls) {
  const { input, front, raise, capture } = controls;

  /** Brings the window whose title holds `title` to the front, once there is one. */
  function activate(title) {
    return until(`the window "${title}"`, async () => {
      await raise(title);
      return (await front())?.title.includes(title);
    }, APP_MS);
  }

  /** Presses combinations such as "ctrl+a" or "Return", in turn. */
  async function key(...combinations) {
    for (const keys of combinations.map((combination) => combination.split("+"))) {
      for (const name of keys) await input("keydown", name);
      for (const name of keys.toReversed()) await input("keyup", name);
    }
  }

  async function exported() {
    return (await box.exec("daybook", "export")).split("\n").filter(Boolean).map((line) => JSON.parse(line));
  }

  /** The first visit whose title holds `title` and that passes `test`, once there is one. */
  function visited(title, test = () => true) {
    return until(`a visit to "${title}"`, async () => {
      const { visits } = await box.json("timeline");
      return visits.find((visit) => visit.window.title?.includes(title) && test(visit));
    });
  }

  /** Saves the whole screen as a PNG. */
  async function screenshot(path) {
    await capture("/scratch/home/screen.png");
    Deno.copyFileSync(join(box.userHome, "screen.png"), path);
  }

  return {
    ...box,
    ...controls,
    activate,
    key,
    exported,
    type: (text) => input("type", text),
    click: (x, y, button = 1) => input("click", x, y, button),
    /** Starts an app, and waits until its window is in front. */
    async open(argv, title) {
      box.launch(argv);
      await activate(title);
    },
    /** Runs `daybook desktop install`, and logs in again if it says so. */
    async install() {
      const setup = await box.json("desktop", "install", "--yes");
      if (setup.loginNeeded) await controls.logInAgain();
      return setup;
    },
    /** Turns accessibility on, and starts the app with its tray icon. */
    async record() {
      await box.json("enable-accessibility");
      box.launch(["daybook", "start", "--enable"]);
      await until("the recorder", async () => (await box.json("status")).front, APP_MS);
    },
    /** The first event of `daybook query ...args`, once there is one. */
    found: (...args) => until(`query ${args.join(" ")}`, async () => (await box.json("query", ...args)).events[0]),
    visited,
    /** The pixels of the screenshot that daybook keeps of a visit to `title`, once there is one. */
    async pictureOf(title) {
      const { id } = await visited(title, ({ screenshot }) => screenshot);
      const folder = join(box.home, "screenshots");
      const { name } = [...Deno.readDirSync(folder)].find(({ name }) => RegExp(`^${id}-.*jpg$`).test(name));
      return decode(Deno.readFileSync(join(folder, name)));
    },
    screenshot,
    /** Saves the screen in the folder that DAYBOOK_PICTURES names, if it is set, for a person to look at. */
    keepPicture: (name) => PICTURES && screenshot(join(PICTURES, `${box.name}: ${name}.png`)),
  };
}

/** Starts the box, and ends it again if the desktop does not come up. */
async function start(name, controlsOf) {
  await using cleanUp = new AsyncDisposableStack();
  const box = cleanUp.use(await startBox(name));
  await box.loggedIn();
  const desk = desktop(box, await controlsOf(box));
  cleanUp.move();
  return desk;
}

export function gnome() {
  return start("gnome", async (box) => {
    let seat;

    /** The value of a JavaScript expression inside the shell. */
    async function evaluate(code) {
      const encoded = `encodeURIComponent(JSON.stringify((${code}) ?? null)).replaceAll("'", "%27")`;
      const printed = await box.call(
        "org.gnome.Shell",
        "/org/gnome/Shell",
        "org.gnome.Shell.Eval",
        JSON.stringify(encoded),
      );
      if (!printed.startsWith("(true")) throw new Error(printed);
      return JSON.parse(decodeURIComponent(printed.split('"')[1]));
    }

    async function input(...command) {
      await seat.writer.write(new TextEncoder().encode(`${JSON.stringify(command)}\n`));
      if ((await seat.answers.next()).done) throw new Error("the keyboard has ended");
    }

    async function takeSeat() {
      const child = box.launch(["python3", "/opt/tests/gnome_input.py"], {
        stdin: "piped",
        stdout: "piped",
        stderr: "inherit",
      });
      seat = { writer: child.stdin.getWriter(), answers: linesOf(child.stdout) };
      for (const action of ["keydown", "keyup"]) await input(action, "shift");
      await evaluate("Main.overview.hide()");
    }

    await takeSeat();
    return {
      evaluate,
      input,
      /** The title of the focused window and the id of its desktop entry, as the shell has them. */
      front: () =>
        evaluate(`(window => window && {
          title: window.title ?? "",
          entry: imports.gi.Shell.WindowTracker.get_default().get_window_app(window)?.id,
        })(global.display.focus_window)`),
      raise: (title) =>
        evaluate(`global.display.list_all_windows().filter(window => window.title?.includes(${JSON.stringify(title)}))
          .slice(0, 1).forEach(window => Main.activateWindow(window))`),
      capture: (path) =>
        box.call(
          "org.gnome.Shell.Screenshot",
          "/org/gnome/Shell/Screenshot",
          "org.gnome.Shell.Screenshot.Screenshot",
          false,
          false,
          path,
        ),
      async logInAgain() {
        await seat.writer.close();
        await box.exec("sh", "-c", `rm session.env; kill ${await evaluate("new Gio.Credentials().get_unix_pid()")}`);
        await box.loggedIn();
        await takeSeat();
      },
    };
  });
}

export function kde() {
  return start("kde", (box) => {
    const xdotool = (...args) => box.exec("env", "DISPLAY=:90", "xdotool", ...args);
    const scripting = (method, ...args) =>
      box.call("org.kde.KWin", "/Scripting", `org.kde.kwin.Scripting.${method}`, ...args);
    const heard = ["dbus-monitor", "--session", "interface=test.Answer"];
    const answers = linesOf(box.launch(heard, { stdout: "piped" }).stdout);

    /** The value of a JavaScript expression inside KWin. A script can only make calls, so its answer is overheard. */
    async function evaluate(code) {
      const answer = `"answer:" + encodeURIComponent(JSON.stringify([${code}]))`;
      await scripting(
        "loadScript",
        box.write("probe.js", `callDBus("org.freedesktop.DBus", "/", "test.Answer", "Tell", ${answer});`),
        "probe",
      );
      await scripting("start");
      let encoded;
      while (!encoded) encoded = /"answer:(.*)"/.exec((await answers.next()).value)?.[1];
      await scripting("unloadScript", "probe");
      return JSON.parse(decodeURIComponent(encoded))[0];
    }

    return {
      evaluate,
      input(action, ...args) {
        if (action === "type") return xdotool("type", "--", args[0].replaceAll("\n", "\r"));
        if (action === "click") return xdotool("mousemove", args[0], args[1], "sleep", 0.2, "click", args[2]);
        return xdotool(action, ...args);
      },
      front: () =>
        evaluate(
          `(window => window && { title: window.caption, entry: window.desktopFileName + ".desktop" })(workspace.activeWindow)`,
        ),
      raise: (title) =>
        evaluate(`workspace.windowList().filter(window => window.caption.includes(${JSON.stringify(title)}))
          .slice(0, 1).forEach(window => workspace.activeWindow = window)`),
      capture: (path) => box.exec("env", "DISPLAY=:90", "import", "-window", "root", path),
    };
  });
}
