/// <reference lib="dom" />
/// <reference lib="dom.iterable" />

import { render } from "preact";
import { App } from "./shell/app.tsx";
import { watchKeys } from "./shell/keys.tsx";
import { watchServer } from "./live.ts";
import { watchLayout } from "./place/anchor.ts";
import { ignoreSecondClicks } from "./place/double_click.ts";
import { watchFocus } from "./place/focus.ts";

watchServer();
watchKeys();
watchFocus();
watchLayout();
ignoreSecondClicks();
render(<App />, document.getElementById("app")!);
