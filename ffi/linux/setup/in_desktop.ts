/** Whether this process runs in a desktop session. */
export const inDesktop = (): boolean => Boolean(Deno.env.get("DISPLAY") || Deno.env.get("WAYLAND_DISPLAY"));
