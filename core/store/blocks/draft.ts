/** The lines of a block, as its writer holds them. */

import type { Database } from "../file/database.ts";
import { encode, type PlainEvent } from "./entry.ts";
import { openPage } from "./open_events.ts";
import type { BlockRow } from "./row.ts";

export class Draft {
  /** Each distinct line with its number, in the order of the numbers. */
  readonly lines = new Map<string, number>();
  #lastId = 0;

  /** Takes in `event`. Returns its record, and the lines that it is the first to use. */
  add(event: PlainEvent): { record: Int32Array; fresh: string[] } {
    const fresh = new Map<string, number>();
    const record = encode(event, (line) => {
      const known = this.lines.get(line) ?? fresh.get(line);
      if (known !== undefined) return known;
      const number = this.lines.size + fresh.size;
      fresh.set(line, number);
      return number;
    });
    // Joining copies the lines, so that the block does not keep alive the whole snapshot that they were cut from.
    const copies = [...fresh.keys(), ""].join("\n").split("\n").slice(0, -1);
    this.#take(event.id, copies);
    return { record, fresh: copies };
  }

  /** Takes in what any process has added to the open block of `row` since this last saw it. */
  catchUp(db: Database, row: BlockRow): this {
    if (!row.events || row.last_id <= this.#lastId) return this;
    this.#take(row.last_id, openPage(db, row, this.#lastId).lines().slice(0, -1));
    return this;
  }

  #take(lastId: number, fresh: string[]): void {
    for (const line of fresh) this.lines.set(line, this.lines.size);
    this.#lastId = lastId;
  }
}
