import type { JSX } from "preact";
import { device } from "../api.ts";
import { DevicePicker } from "./device_picker.tsx";
import { status } from "../live.ts";
import { TABS } from "./pages.ts";
import { RecorderState } from "../recorder.tsx";
import { go, route } from "../route.ts";
import { SearchBox } from "../search/search_box.tsx";

export function Header({ onSkip }: { onSkip(): void }): JSX.Element {
  const current = route.value.page === "setup" ? "settings" : route.value.page;
  return (
    <header>
      <button type="button" class="button skip" onClick={onSkip}>Skip to the content</button>
      <span class="brand">
        <img class="logo" src="/icon.png" alt="" />
        <span>daybook</span>
      </span>
      <DevicePicker />
      <nav aria-label="Pages">
        {TABS.map(({ page, tab }) => (
          <button
            type="button"
            key={page}
            aria-current={page === current && "page"}
            onClick={() => go({ page })}
          >
            {tab}
          </button>
        ))}
      </nav>
      <SearchBox />
      {status.value && device !== "all" && <RecorderState status={status.value} />}
    </header>
  );
}
