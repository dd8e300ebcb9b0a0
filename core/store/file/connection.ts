/** The one place where SQLite connections are opened, so that none of them writes outside the data folder. */

import { DatabaseSync } from "node:sqlite";

export const IN_MEMORY = ":memory:";
const LAST_NAME = /[\\/][^\\/]*$/;

/**
 * SQLite puts VACUUM's copy of the database, large sorts and statement journals in temporary files, by default in the
 * system's folder for those. They have no name, or on Windows are deleted on closing, so a crash leaves none behind.
 * The folder is a setting of the whole process, which has only one data folder.
 */
function open(path: string, temporaryFolder?: string, options = {}): DatabaseSync {
  const sqlite = new DatabaseSync(path, options);
  try {
    if (temporaryFolder === undefined) sqlite.exec("PRAGMA temp_store = MEMORY");
    else sqlite.exec(`PRAGMA temp_store_directory = '${temporaryFolder.replaceAll("'", "''")}'`);
  } catch (error) {
    sqlite.close();
    throw error;
  }
  return sqlite;
}

/** Opens `IN_MEMORY`, or the database at `path`, which lies directly in the data folder. */
export function openConnection(path: string): DatabaseSync {
  return path === IN_MEMORY ? open(path) : open(path, path.replace(LAST_NAME, ""));
}

/** Opens a database in the data folder that may be shorter than its header says. Only the missing pages are then unreadable. */
export function openCutShortConnection(path: string): DatabaseSync {
  // This pragma is what makes SQLite overlook the length, and its defensive mode would ignore the pragma.
  const sqlite = open(path, path.replace(LAST_NAME, ""), { defensive: false });
  sqlite.exec("PRAGMA writable_schema = ON");
  return sqlite;
}

/** Opens a new database in a temporary file in the data folder `home`, which must exist. */
export function openTemporaryConnection(home: string): DatabaseSync {
  // SQLite makes the file only once its cache is full, and so after the folder has been set.
  return open("", home);
}
