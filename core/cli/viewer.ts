import { Option } from "commander";
import { printError } from "../base/errors.ts";
import { PAGES } from "../app/viewer/pages.ts";
import { define, print, type Register } from "./command.ts";

/** `open`, and the hidden `webview` that it runs. */
export const register: Register = (program, context, servers) => {
  define(program, "open", "open the viewer, with or without the recorder running", "open --page settings")
    .addOption(new Option("--page <name>", "the page to show").choices(PAGES))
    .option("--browser", "use the default browser and not a window of its own")
    .option("--print-url", "print a signed-in URL for a browser, and open nothing")
    .option("--launch", "also start the app in the background, as the desktop's icon does")
    .addOption(new Option("--serve", "be the viewer's server").hideHelp())
    .action(async (options, command) => {
      if (options.serve) return await servers.viewer(context);
      // The viewer opens even so: it is where someone with no terminal learns why the app is not running.
      if (options.launch) {
        await (await import("../operations/recorder/launch.ts")).launch(context, {}).catch(printError);
      }
      const opened = await (await import("../app/viewer/open.ts")).openViewer(context, options);
      print(command, opened, (answer) => {
        if ("url" in answer) return answer.url;
        return answer.shown === "window" ? "The viewer is open." : "The viewer is opening in your browser.";
      });
    });

  program.command("webview", { hidden: true })
    .action(async () => await (await import("../app/viewer/open.ts")).runWindow(context));
};
