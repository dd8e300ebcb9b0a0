/// <reference lib="dom" />
/// <reference lib="dom.iterable" />

import { render } from "preact";
import { App } from "./shell/app.tsx";
import { watchKeys } from "./shell/keys.tsx";
import { watchServer } from "./live.ts";

watchServer();
watchKeys();
render(<App />, document.getElementById("app")!);
