/** Running a command on the user's data folder. */

import { type Context, type ContextOptions, createContext } from "../context.ts";
import { printError } from "../base/errors.ts";
import { dataFolder, protectFoldersWith } from "../base/home.ts";

/** What cli.ts has picked for the system that it runs on. */
export interface System extends Pick<ContextOptions, "platform" | "zstd"> {
  protectFolder?: (folder: string) => void;
}

/** Runs `work`, and prints the error if it fails. */
export async function runOn(
  { protectFolder, ...parts }: System,
  work: (context: Context) => Promise<void>,
): Promise<void> {
  // Every other program is started from this one, after the data folder has been made.
  if (protectFolder) protectFoldersWith(protectFolder);
  try {
    const context = createContext({ home: dataFolder(), ...parts });
    await work(context).catch(printError);
    await context.close();
  } catch (error) {
    printError(error);
  }
}
