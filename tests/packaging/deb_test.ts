import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { filesUnder } from "../../core/app/bundle.ts";
import { installPath } from "../../core/base/install.ts";
import { VIEWER_TITLE } from "../../core/privacy/rules/self.ts";
import { stopViewer } from "../../core/app/viewer/instance.ts";
import { VERSION } from "../../core/base/version.ts";
import { buildContents, put } from "../../packaging/contents.ts";
import { packDeb } from "../../packaging/deb.ts";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";
import { offline } from "./offline.ts";
import { assertComplete, output } from "./tools.ts";
import { useAfterUpgrade, useForADay } from "./use.ts";

/** Libraries that this machine need not have, with their packages. */
const NOT_INSTALLED = { "libwebkit2gtk-4.0.so.37": "libwebkit2gtk-4.0-37" };

Deno.test("the Debian package", async (t) => {
  await using desk = await desktop();
  const [contents, dpkgRoot] = [join(desk.root, "contents"), join(desk.root, "system")];
  await buildContents(contents);
  const deb = await packDeb(contents, desk.root, "none");
  // dpkg checks the dependencies against a copy of this machine's list of packages.
  put(join(dpkgRoot, "var/lib/dpkg/status"), Deno.readFileSync("/var/lib/dpkg/status"));
  put(join(dpkgRoot, "var/lib/dpkg/info/format"), "1\n");
  Deno.mkdirSync(join(dpkgRoot, "var/lib/dpkg/updates"));
  const dpkg = (...args) =>
    output(["dpkg", `--root=${dpkgRoot}`, "--log=/dev/null", "--force-not-root,bad-path", ...args]);
  await dpkg("--install", deb);
  assertComplete(join(dpkgRoot, "usr/lib/daybook"), [Deno.build]);
  const entry = "/usr/share/applications/daybook.desktop";

  await t.step("it names the package of every library that daybook opens", async () => {
    const named = (await output(["dpkg-deb", "--field", deb, "Depends", "Recommends"])).split(/[\s,]+/);
    const source = filesUnder(installPath("ffi/linux")).map((file) => Deno.readTextFileSync(file)).join("");
    const libraries = new Set(source.match(/(?<=")lib[\w.+-]+\.so\.\d+(?=")/g));
    assert.ok(libraries.has("libatspi.so.0"));
    for (const library of libraries) {
      const owner = NOT_INSTALLED[library] ??
        (await output(["dpkg", "--search", `*-linux-gnu/${library}`])).split(":")[0];
      assert.ok(named.includes(owner.replace(/t64$/, "")), `${library} is in ${owner}`);
    }
  });

  await t.step("its desktop entry is valid, and has an icon", async () => {
    assert.equal(await output(["desktop-file-validate", join(dpkgRoot, entry)]), "");
    for (const size of ["48x48", "128x128", "256x256"]) {
      const icon = join(dpkgRoot, "usr/share/icons/hicolor", size, "apps/daybook.png");
      assert.equal(await output(["identify", "-format", "%wx%h", icon]), size);
    }
  });

  {
    await using app = await offline(desk, "daybook", { dpkgRoot });
    await t.step("its desktop entry starts the app and the viewer, and records nothing yet", async () => {
      await using _running = { [Symbol.asyncDispose]: () => Promise.all([app.run(["stop"]), stopViewer(desk.home)]) };
      app.launch("gio", "launch", entry);
      await until("the window", async () => (await desk.windows()).some(({ title }) => title.includes(VIEWER_TITLE)));
      const { running, state } = await app.json("status");
      assert.deepEqual([running, state], [true, "off"]);
    });
    await useForADay(t, desk, app);
  }

  await dpkg("--install", deb);
  {
    await using app = await offline(desk, "daybook", { dpkgRoot });
    await useAfterUpgrade(t, desk, app, VERSION);
  }

  await t.step("removing it leaves the history and none of its own files", async () => {
    await dpkg("--purge", "daybook");
    assert.equal(existsSync(join(dpkgRoot, "usr")), false);
    assert.ok((await desk.json("query", "kiln")).count);
  });
});
