/** The viewer's pages. ui/pages.ts must draw each. */
export const PAGES = [
  "timeline",
  "overview",
  "search",
  "digests",
  "capture",
  "agents",
  "settings",
  "doctor",
  "welcome",
  "setup",
] as const;
export type PageName = typeof PAGES[number];
