/**
 * What core relies on from every Observer. Call `checkObserverContract(t, observer, show)` inside a test.
 *
 * `show(FORM)` opens a window in front with that title, its `lines` as static text, its `fields` as labelled one-line
 * inputs and its `password` as a labelled password input. It returns a driver, whose methods may be async:
 *
 * - `focus(label)` gives that input the keyboard, with the caret at its end and nothing selected
 * - `type(text)` types at the caret
 * - `select()` selects all of the focused input
 * - `close()` closes the window
 * - `web`, if true, says that the form is a web page in a browser
 */

import assert from "node:assert/strict";
import { attempt } from "../../core/ports/attempt.ts";
import { ReadError } from "../../core/ports/observer.ts";
import { until } from "./scratch.ts";

export const FORM = {
  title: "Contract form",
  lines: ["The first line of the form", "Вторая строка 第二行"],
  fields: [{ label: "Subject", value: "quarterly report" }, { label: "Notes", value: "bring the slides" }],
  password: { label: "Entry word", value: "tangerine-owl-47" },
};

const PLENTY = 10_000;

/** A filter that reads all but secure fields and the field labelled `withheld`, and notes the controls it was shown. */
function filterOf(webOnly, withheld = undefined) {
  const asked = [];
  function field(control, read) {
    asked.push(control);
    return control.secure || control.label === withheld ? "(withheld)" : read();
  }
  return { webOnly, frame: () => true, field, asked };
}

/** Runs each point of the contract as a step of the test `t`. */
export async function checkObserverContract(t, observer, show) {
  const [subject, notes] = FORM.fields;
  const { password } = FORM;
  const driver = await show(FORM);
  const web = driver.web ?? false;
  const signals = [];
  const eventually = (what, probe) => until(what, () => (signals.push(...observer.wait(10)), attempt(probe)));
  const signalled = (type) => eventually(`a "${type}" signal`, () => signals.find((signal) => signal.type === type));

  const front = await eventually("the form to be in front", () => {
    const found = observer.front();
    const ready = found?.accessible && found.title.includes(FORM.title);
    return ready && (!web || observer.page(found.key, { marks: false }).document?.url) && found;
  });
  const { key } = front;
  observer.watch(key);

  async function focus({ label }) {
    await driver.focus(label);
    return eventually(`the focus on ${label}`, () => {
      const control = observer.focus(key);
      return control?.label === label && control;
    });
  }

  await t.step("the desktop can be read, and somebody is there", () => {
    assert.equal(observer.access().blocked, undefined);
    assert.ok(observer.access().session);
    const { idleMs, locked, asleep } = observer.presence();
    assert.deepEqual([idleMs >= 0, locked, asleep], [true, false, false]);
    assert.ok(observer.monitors() >= 1);
  });

  await t.step("the front window has a lasting key, a process and an app", () => {
    assert.equal(observer.front().key, key);
    assert.ok(front.pid > 0 && front.app.id && front.app.name);
    assert.ok(observer.apps().some(({ app, readable }) => app.id === front.app.id && readable));
  });

  await t.step("only a web page has a document", async () => {
    const { name, document } = await eventually("the page", () => observer.page(key, { marks: true }));
    assert.ok(name.includes(FORM.title));
    assert.equal(document?.title, web ? FORM.title : undefined);
  });

  await t.step("the visible text is in reading order, and every field goes through the filter", async () => {
    const filter = filterOf(web);
    const { text, partial } = await eventually("the text", () => {
      const seen = observer.visible(key, filter, PLENTY);
      return seen.text.includes(notes.value) && seen;
    });
    assert.deepEqual(text.split("\n").filter((line) => FORM.lines.includes(line)), FORM.lines);
    assert.ok(text.indexOf(subject.value) >= 0 && text.indexOf(subject.value) < text.indexOf(notes.value), text);
    assert.ok(!text.includes("\ufffc") && !text.includes(password.value) && !partial);
    for (const { label } of [subject, notes, password]) {
      const control = filter.asked.findLast((asked) => asked.label === label);
      assert.deepEqual([control?.secure, control?.frames.length], [label === password.label, web ? 1 : 0], label);
    }
  });

  await t.step("nothing shows of a field that the filter does not read", async () => {
    const { text } = await eventually("the text", () => observer.visible(key, filterOf(web, notes.label), PLENTY));
    assert.ok(text.includes(subject.value) && text.includes("(withheld)") && !text.includes(notes.value), text);
  });

  await t.step("text past the limit is cut and marked", async () => {
    const { text, partial } = await eventually("the text", () => observer.visible(key, filterOf(web), 20));
    assert.ok(text.length > 0 && text.length <= 20 && partial);
  });

  if (web) {
    await t.step("nothing is read of a document that the filter refuses", async () => {
      const filter = { ...filterOf(true), frame: () => false };
      assert.equal((await eventually("the text", () => observer.visible(key, filter, PLENTY))).text, "");
      assert.deepEqual(filter.asked, []);
    });
  }

  await t.step("typing is signalled for the focused control, whose value can be read", async () => {
    await focus(subject);
    signals.length = 0;
    const control = await focus(notes);
    await signalled("focus");
    assert.deepEqual([control.role, control.editable, control.secure], ["text_field", true, false]);
    assert.deepEqual(observer.value(control, PLENTY), { text: notes.value, partial: false });
    await driver.type(" today");
    await eventually("the typed value", () => observer.value(control, PLENTY).text === `${notes.value} today`);
    await eventually(
      "an edit",
      () => signals.some((signal) => signal.type === "edit" && signal.control === control.key),
    );
    const { text, partial } = observer.value(control, 8);
    assert.ok(text.length <= 8 && text.endsWith("day") && partial, text);
  });

  await t.step("the control that just lost the focus can still be read", async () => {
    const left = await focus(notes);
    await focus(subject);
    assert.ok(observer.value(left, PLENTY).text.startsWith(notes.value));
  });

  await t.step("a selection is signalled and goes through the filter; reading changes nothing", async () => {
    const control = await focus(subject);
    const selected = (filter) => observer.selection(key, filter, PLENTY)?.text;
    await eventually("no selection", () => selected(filterOf(web)) === undefined);
    signals.length = 0;
    await driver.select();
    await signalled("selection");
    await eventually("the selection", () => selected(filterOf(web)) === subject.value);
    assert.ok(!selected(filterOf(web, subject.label))?.includes(subject.value));
    observer.visible(key, filterOf(web), PLENTY);
    observer.page(key, { marks: true });
    const after = [observer.focus(key).key, observer.value(control, PLENTY).text, selected(filterOf(web))];
    assert.deepEqual(after, [control.key, subject.value, subject.value]);
  });

  await t.step("a password field is secure, and no signal or read holds its text", async () => {
    signals.length = 0;
    assert.equal((await focus(password)).secure, true);
    await driver.type("§");
    await driver.select();
    const seen = [attempt(() => observer.selection(key, filterOf(web), PLENTY))];
    await focus(subject);
    seen.push(await eventually("the text", () => observer.visible(key, filterOf(web), PLENTY)), signals);
    assert.doesNotMatch(JSON.stringify(seen), new RegExp(`§|${password.value}`));
  });

  await t.step("a window that closes is signalled, and reading it is an error and not empty text", async () => {
    signals.length = 0;
    await driver.close();
    await signalled("window");
    await eventually("the window to go", () => {
      try {
        observer.visible(key, filterOf(web), PLENTY);
      } catch (error) {
        assert.ok(error instanceof ReadError, error);
        return observer.front()?.key !== key;
      }
    });
    observer.watch(null);
  });
}
