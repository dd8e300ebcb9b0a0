/** What a client can be granted, with what that lets it do. */
export const SCOPES = {
  "activity.read": "search and read history and digests",
  "screen": "see which window is in front now",
  "screenshots.read": "see stored screenshots",
  "recorder.control": "pause recording, end a pause that an agent began, and read the settings",
} as const;
export type GrantScope = keyof typeof SCOPES;

export const SCOPE_NAMES = Object.keys(SCOPES) as GrantScope[];

/** The client that `daybook mcp` serves when none is named. What a client says of itself is never believed. */
export const DEFAULT_CLIENT = "default";
