import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import { makePrivateFolder } from "../../base/home.ts";
import {
  EDITOR_COMMANDS,
  hasExtension,
  installExtension,
  uninstallExtension,
} from "../../integrations/editor_extension.ts";
import { operation } from "../operation.ts";

export interface EditorState {
  command: string;
  installed: boolean;
}

const command = z.string().min(1).optional();

/** The editor that `named` runs, or else each of the known ones that is on the PATH. */
async function findEditors(named: string | undefined): Promise<EditorState[]> {
  const editors: EditorState[] = [];
  for (const command of named ? [named] : EDITOR_COMMANDS) {
    const installed = await hasExtension(command);
    if (installed !== undefined) editors.push({ command, installed });
  }
  if (named && !editors.length) throw new UserError(`The command ${named} was not found.`);
  return editors;
}

/** The editors that there are, and whether each has the extension. */
export const listEditors = operation(z.strictObject({ command }), async (_, { command }) => ({
  editors: await findEditors(command),
}));

/** Installs or removes the extension, in the editor that `command` runs or else in every one that is found. */
export const setExtension = operation(
  z.strictObject({ command, installed: z.boolean() }),
  async ({ home }, { command, installed }) => {
    const editors = await findEditors(command);
    if (installed && !editors.length) {
      throw new UserError(`None of ${EDITOR_COMMANDS.join(", ")} is on the PATH. Name your editor's with --command.`);
    }
    if (installed) makePrivateFolder(home);
    for (const editor of editors) {
      if (installed) await installExtension(editor.command, home);
      else if (editor.installed) await uninstallExtension(editor.command);
      editor.installed = await hasExtension(editor.command) ?? false;
      if (editor.installed !== installed) {
        throw new UserError(`${editor.command} did not ${installed ? "install" : "remove"} the extension.`);
      }
    }
    return { editors };
  },
);
