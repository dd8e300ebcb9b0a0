/** Five working days on two projects, written straight into the store. Each day's visits take 4 h 10 min. */

const MINUTE_MS = 60_000;
const CODE = { id: "code", name: "Visual Studio Code" };
const TERMINAL = { id: "xterm", name: "XTerm" };
const BROWSER = { id: "chromium", name: "Chromium" };
const CHAT = { id: "slack", name: "Slack" };
const TOPICS = ["totals", "coupons", "invoices", "refunds", "shipping"];

const ran = (text, exit) => ({ kind: "command.ran", source: "shell", text, exit });
const shown = (text) => ({ kind: "content.snapshot", text });
const wrote = (text, reason) => (
  { kind: "text.committed", reason, text, element: { role: "text_field", label: "Message" } }
);

/** Each is its minutes, app, window and events. */
function visitsOn(topic) {
  const message = `The fix for ${topic} is ready for review`;
  const failure =
    `dev@box:~/src/shop/api$ npm test ${topic}\nTypeError: ${topic} is not iterable\ndev@box:~/src/shop/api$`;
  const api = { title: "dev@box: ~/src/shop/api" };
  return [
    [10, TERMINAL, api, ran(`npm test ${topic}`, 1), shown(failure)],
    [40, BROWSER, { title: "Array.prototype.reduce() | MDN", url: "https://developer.mozilla.org/en-US/docs/Web" }],
    [75, CODE, { title: `${topic}.ts - shop - Visual Studio Code` }],
    [15, TERMINAL, api, ran(`npm test ${topic}`, 0), ran(`git commit -am "Round ${topic} once"`, 0)],
    [20, BROWSER, { title: `Round ${topic} · Pull Request #12`, url: "https://github.com/acme/shop/pull/12" }],
    [25, CHAT, { title: "dev - Acme - Slack" }, wrote(message, "cleared"), shown(`You: ${message}`)],
    [20, BROWSER, { title: "Board", url: "https://www.tracker.example/board" }],
    [10, TERMINAL, { title: "dev@box: ~/src/blog" }, ran("hugo build", 255)],
    [35, CODE, { title: `● about-${topic}.md - blog - Visual Studio Code` }, {
      kind: "text.committed",
      reason: "idle",
      text: "TODO add a chart",
    }],
  ];
}

/** Adds a day of work that begins at each of the five `starts`, in epoch milliseconds. */
export function addWorkWeek(store, starts) {
  store.write((writer) =>
    starts.forEach((start, day) => {
      for (const [minutes, app, window, ...events] of visitsOn(TOPICS[day])) {
        const end = start + minutes * MINUTE_MS;
        const id = writer.addVisit({ start, end, app, window, textless: false });
        events.forEach((event, at) => writer.addEvent(id, { ts: start + (at + 1) * 1000, app, window, ...event }));
        start = end;
      }
    })
  );
}
