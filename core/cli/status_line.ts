/** A function that rewrites one line on a terminal, and does nothing anywhere else. */
export function statusLine(): (text: string) => void {
  let shown = "";
  return (text) => {
    if (text === shown || !Deno.stderr.isTerminal()) return;
    shown = text;
    Deno.stderr.writeSync(new TextEncoder().encode(`\r\x1b[K${text}`));
  };
}

/** Tells how far the encryption of an old history has come. Where there is no terminal, it says once that it runs. */
export function upgradeProgress(): (share?: number) => void {
  const show = statusLine();
  let told = false;
  return (share) => {
    const text = "Encrypting the history, which is done only once";
    if (!told && share !== 1 && !Deno.stderr.isTerminal()) console.error(`${text}.`);
    told = true;
    show(share === 1 ? "" : `${text}${share === undefined ? "" : `: ${Math.floor(100 * share)}%`}`);
  };
}
