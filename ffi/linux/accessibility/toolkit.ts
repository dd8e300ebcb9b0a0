import { COORD_TYPE } from "./constants.ts";

/** Where toolkits differ in what they report. */
export interface Toolkit {
  /** The coordinates that it gets right: Qt 5 and Chromium garble a window's, and GTK 4 has no others. */
  origin: number;
  /** Whether it marks what is on screen as showing. GTK 4.8 marks only windows, so boxes have to tell. */
  marksShowing: boolean;
  /** A browser engine, whose windows are there to show a web document. */
  engine?: "chromium" | "gecko";
  /** A terminal in it may say no more than that its caret has moved, as Konsole does. */
  drawsSilently?: boolean;
}

/** The traits of the toolkit with this `ToolkitName`. GTK 3 calls itself "gtk". */
export function toolkitNamed(name: string): Toolkit {
  if (name === "GTK") return { origin: COORD_TYPE.WINDOW, marksShowing: false };
  const engine = name === "Chromium" ? "chromium" : name === "Gecko" ? "gecko" : undefined;
  return { origin: COORD_TYPE.SCREEN, marksShowing: true, engine, drawsSilently: !engine && name !== "gtk" };
}
