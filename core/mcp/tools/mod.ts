import { getDigests } from "./digests.ts";
import { getRecap, getTimeReport } from "./reports.ts";
import { getScreenshot } from "./screenshots.ts";
import { getAppUsage, getEntry, getTimeline, searchHistory } from "./history.ts";
import { getDesktopContext, getSettings, getStatus, pauseRecording, resumeRecording } from "./recorder.ts";
import type { Tool } from "../tool.ts";

/** The MCP tools by name. All are listed to every client, so that a grant needs no restart. */
export const TOOLS: Record<string, Tool> = {
  status: getStatus,
  search_history: searchHistory,
  get_timeline: getTimeline,
  get_entry: getEntry,
  get_app_usage: getAppUsage,
  get_time_report: getTimeReport,
  get_recap: getRecap,
  get_digests: getDigests,
  get_desktop_context: getDesktopContext,
  get_screenshot: getScreenshot,
  pause: pauseRecording,
  resume: resumeRecording,
  get_settings: getSettings,
};
