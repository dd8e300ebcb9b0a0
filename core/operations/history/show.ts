import * as z from "zod";
import { operation } from "../operation.ts";
import { screenshotMark } from "../../screenshots/lookup.ts";
import { byTime, type Entry, visitOf, type VisitRow } from "../../store/mod.ts";
import type { ShowAnswer } from "../../history/answers.ts";
import { hitOf } from "../../history/search/hit.ts";
import { idInput, pageInputs } from "./inputs.ts";
import { condense } from "../../history/search/listing.ts";
import { fillPage, readNumbers, withShortNames, writeCursor } from "../../history/paging/mod.ts";
import { asGranted, inPlaces, noSuchId, type ReadScope, readScope } from "../../history/scope.ts";
import { ALL_TIME } from "../../model.ts";
import { bisect } from "../../base/bisect.ts";

const EVENTS_PER_PAGE = 500;
/** Under a budget, the names of the visit or event take no more than one part in this many each. */
const NAME_SHARE = 10;

const input = z.strictObject({ id: idInput, ...pageInputs });
type Asked = z.output<typeof input>;

const nameChars = (maxChars = Infinity): number => Math.floor(maxChars / NAME_SHARE);

/** The event, with as much of its text after the cursor as fits. */
function showEvent(scope: ReadScope, entry: Entry, { maxChars = Infinity, cursor }: Asked): ShowAnswer {
  const whole = hitOf(scope, { entry, text: () => entry.text }, { mark: screenshotMark });
  const [start = 0] = cursor === undefined ? [] : readNumbers(cursor, 1);
  const complete = { untrusted: true, event: whole } as const;
  if (!start && JSON.stringify(complete).length <= maxChars) return complete;
  const event = withShortNames(whole, nameChars(maxChars));
  if (event.text === undefined) return { untrusted: true, event, limited: true };
  const rest = [...event.text.slice(start)];
  const answerWith = (count: number): ShowAnswer => {
    const text = rest.slice(0, count).join("");
    const more = count < rest.length && { limited: true, next: writeCursor([start + text.length]) };
    return { untrusted: true, event: { ...event, text, excerpt: true }, ...more };
  };
  if (JSON.stringify(answerWith(rest.length)).length <= maxChars) return answerWith(rest.length);
  const tooMany = bisect(rest.length, (count) => JSON.stringify(answerWith(count)).length > maxChars);
  return answerWith(Math.max(1, tooMany - 1));
}

function showVisit(scope: ReadScope, row: VisitRow, { maxChars, cursor }: Asked): ShowAnswer {
  const { reader, span } = scope;
  const [ts = -Infinity, id = 0] = cursor === undefined ? [] : readNumbers(cursor, 2);
  const entries = reader.scan({ span, newestFirst: true, visits: [row.id] }).filter((entry) => inPlaces(scope, entry));
  const found = condense(entries, Infinity, () => true).filter(({ entry }) => byTime(entry, { ts, id }) > 0).reverse();
  const candidates = found.map((one) => ({
    cursor: () => writeCursor([one.entry.ts, one.entry.id]),
    item: (chars: number) => hitOf(scope, one, { chars, shortNames: maxChars !== undefined, mark: screenshotMark }),
  }));
  const visit = { ...visitOf(row), ...screenshotMark(scope, row.id) };
  const frame = { untrusted: true, visit: withShortNames(visit, nameChars(maxChars)) } as const;
  const { items, page } = fillPage(candidates, { frame, limit: EVENTS_PER_PAGE, maxChars, chars: Infinity });
  return { ...frame, ...page, events: items };
}

/** One event in full, or one visit with its events. */
export const show = operation(
  input,
  (context, asked): Promise<ShowAnswer> =>
    readScope(context, { span: () => ALL_TIME }, (scope) => {
      const stored = scope.reader.visits.find(asked.id);
      if (
        stored && (stored.until > scope.earliest || stored.since >= scope.earliest) &&
        scope.apps?.has(stored.key) !== false
      ) {
        return showVisit(scope, asGranted(scope)(stored), asked);
      }
      const entry = stored ? undefined : scope.reader.findEvent(asked.id);
      if (entry && entry.ts >= scope.earliest && inPlaces(scope, entry)) return showEvent(scope, entry, asked);
      throw noSuchId(asked.id);
    }),
);
