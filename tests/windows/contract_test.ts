import * as C from "../../ffi/windows/native/constants.ts";
import { checkObserverContract } from "../support/observer_contract.ts";
import { fakeWindows } from "./fake_windows.ts";
import { browser, field, page, text } from "./tree.ts";

function show({ open, user, state }, form, web) {
  const inputs = [...form.fields, form.password]
    .map((each) => field(each.label, each.value, { IsPassword: each === form.password }));
  const content = [...form.lines.map(text), ...inputs];
  const tree = web ? browser(form.title, page("https://form.example/", form.title, ...content)) : content;
  const window = open(tree, { title: form.title, className: web ? "Chrome_WidgetWin_1" : "App" });
  const change = (event, edit) => (edit(state.focused), user.emit(event, window));
  return {
    web,
    focus(label) {
      state.focused = inputs.find(({ Name }) => Name === label);
      change(C.EVENT_OBJECT_FOCUS, (box) => delete box.selected);
    },
    type: (typed) => change(C.EVENT_OBJECT_VALUECHANGE, (box) => box.value += typed),
    select: () => change(C.EVENT_OBJECT_TEXTSELECTIONCHANGED, (box) => box.selected = [0, box.value.length]),
    close() {
      user.windows.delete(window);
      user.front = 0n;
    },
  };
}

for (const web of [false, true]) {
  Deno.test(`the observer keeps its contract on ${web ? "a page" : "an app"} in a fake UI Automation`, async (t) => {
    using windows = fakeWindows();
    await checkObserverContract(t, windows.observer, (form) => show(windows, form, web));
  });
}
