import type { FunctionComponent } from "preact";
import type { PageName } from "../../core/app/viewer/pages.ts";
import { Agents } from "../agents/agents.tsx";
import { device } from "../api.ts";
import { Capture } from "../capture/capture.tsx";
import { Digests } from "../digests/digests.tsx";
import { Doctor } from "../doctor/doctor.tsx";
import { Overview } from "../overview/overview.tsx";
import { Search } from "../search/search.tsx";
import { Settings } from "../settings/settings.tsx";
import { Setup } from "../setup/setup.tsx";
import { Timeline } from "../timeline/timeline.tsx";
import { Welcome } from "../welcome/welcome.tsx";

/** What draws each page. Those with a `tab` are in the header, in this order. */
export const VIEWS: Record<PageName, { View: FunctionComponent; tab?: string }> = {
  timeline: { View: Timeline, tab: "Timeline" },
  overview: { View: Overview, tab: "Overview" },
  digests: { View: Digests, tab: "Digests" },
  capture: { View: Capture, tab: "Capture" },
  agents: { View: Agents, tab: "Agents" },
  settings: { View: Settings, tab: "Settings" },
  doctor: { View: Doctor, tab: "Doctor" },
  search: { View: Search },
  welcome: { View: Welcome },
  setup: { View: Setup },
};

const OF_ALL_DEVICES: PageName[] = ["timeline", "overview", "search"];
const OF_ONE_DEVICE: PageName[] = [...OF_ALL_DEVICES, "capture", "settings"];

/** Whether there is such a page for the computer that is shown. */
export function hasPage(page: PageName): boolean {
  if (!device) return Object.hasOwn(VIEWS, page);
  return (device === "all" ? OF_ALL_DEVICES : OF_ONE_DEVICE).includes(page);
}

/** The pages in the header. */
export const TABS = Object.entries(VIEWS).flatMap(([page, { tab }]) => tab ? [{ page: page as PageName, tab }] : [])
  .filter(({ page }) => hasPage(page));
