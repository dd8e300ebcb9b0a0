/** What kind of program an app is, as far as its id and name tell. */

import type { App } from "../model.ts";

const TERMINAL_APP =
  /term(?:inal|inator|ius|\d|\b)|konsole|console|alacritty|kitty|ghostty|tilix|guake|yakuake|ptyxis|\b(?:foot|warp|tabby|kgx|u?rxvt|putty|mintty|cmd|conhost|powershell|pwsh)\b/i;

export const isTerminalApp = ({ id, name }: App): boolean => TERMINAL_APP.test(`${id} ${name}`);
