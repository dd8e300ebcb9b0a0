/**
 * What 0.1.0 kept in plain files beside the history: the text of each screenshot, the search terms in the agents' log,
 * and databases that were set aside. Each is stored before its file is changed, so this can be cut short and run again.
 */

import { join } from "node:path";
import { ifExists, readText, replaceFile } from "../../base/files.ts";
import { withLock } from "../../base/locks.ts";
import type { HistoryKeys } from "../../keys/mod.ts";
import { headOf, kindOf } from "../file/cipher.ts";
import type { Database } from "../file/database.ts";
import { damagedCopies, rewriteCopy } from "../recovery/damaged_copies.ts";
import { findVisitRow } from "../visits/stretches.ts";
import { createWriter } from "../writer.ts";
import { removeAbandonedDraft } from "../file/history_file.ts";

const PICTURE_TEXT = /^(\d+)-(\d+)\.txt(\.\d+\.tmp)?$/;

function takeInPictureTexts(folder: string, db: Database): void {
  const names = ifExists(() => Array.from(Deno.readDirSync(folder), ({ name }) => name)) ?? [];
  const files = names.map((name) => name.match(PICTURE_TEXT)).filter((match) => match !== null);
  db.transaction("IMMEDIATE", () => {
    for (const [name, id, since, isDraft] of files) {
      if (isDraft || findVisitRow(db, Number(id))?.since !== Number(since)) continue;
      const text = readText(join(folder, name));
      if (text !== undefined) createWriter(db, false).setPictureText(Number(id), text);
    }
  });
  for (const [name] of files) ifExists(() => Deno.removeSync(join(folder, name)));
}

function withTermsStored(line: string, db: Database): string {
  if (!line.includes('"terms":')) return line;
  try {
    const { terms, ...call } = JSON.parse(line);
    return JSON.stringify({
      ...call,
      termsId: createWriter(db, false).addSearchTerms(Date.parse(call.ts) || 0, terms),
    });
  } catch (error) {
    if (error instanceof SyntaxError) return "";
    throw error;
  }
}

function takeInSearchTerms(log: string, db: Database): void {
  if (!ifExists(() => Deno.statSync(log).isFile) || !readText(log)!.includes('"terms":')) return;
  withLock(log, () => {
    const lines = db.transaction(
      "IMMEDIATE",
      () => readText(log)!.split("\n").map((line) => withTermsStored(line, db)),
    );
    replaceFile(log, lines.join("\n"));
  });
}

/** Moves all of that in the data folder `home` under the key of its history, `db`. */
export function takeInPlainFiles(home: string, db: Database, keys: HistoryKeys): void {
  removeAbandonedDraft(home);
  takeInPictureTexts(join(home, "screenshots"), db);
  takeInSearchTerms(join(home, "agents.log"), db);
  for (const copy of damagedCopies(home)) {
    const head = ifExists(() => headOf(copy.path));
    // With its first page lost a file does not say what it is, but only 0.1.0 left one without a note.
    const isPlain = head && (kindOf(head) === "plain" || kindOf(head) === "unknown" && !copy.salvaged);
    if (isPlain) rewriteCopy(home, copy, db.key!, keys, () => {});
  }
  db.run("UPDATE state SET plain_files = 0 WHERE plain_files");
}
