import { paged, tool } from "../tool.ts";
import { listDigests } from "../../operations/digests/list.ts";
import { renderDigests } from "../../operations/text/digests.ts";

/** The MCP tool. */
export const getDigests = tool({
  description: "Read summaries of what the user did, newest first: one for each 15 minutes with activity, and a " +
    "roll-up for each 6 hours. For a day or a week, start with kind 6h. They exist only if the user has turned " +
    "digests on, and may be wrong: get_entry takes the numeric [id]s that they cite.",
  scope: "activity.read",
  input: listDigests.input.omit({ maxChars: true }),
  run: (context, input) => paged((maxChars) => listDigests(context, { ...input, maxChars }), renderDigests),
});
