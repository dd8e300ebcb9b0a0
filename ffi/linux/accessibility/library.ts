/**
 * The libatspi symbols in use. Its own objects make one blocking call at a time and cache every node of every app, so
 * only its connection is taken, and calls on that are pipelined.
 */
export const ATSPI = {
  atspi_get_a11y_bus: { parameters: [], result: "pointer" },
} as const satisfies Deno.ForeignLibraryInterface;
