import type { GapReason } from "../../core/model.ts";

/** Each reason for a gap, in words. */
export const GAP_NAMES: Record<GapReason, string> = {
  off: "Recording off",
  paused: "Paused",
  idle: "Away",
  locked: "Screen locked",
  asleep: "Asleep",
  excluded: "Excluded",
  blocked: "No permission",
  stopped: "Not running",
  erased: "Deleted",
  unseen: "No window seen",
};
