/** Which pixels of an X11 window are its own. Reading any other gives those of whatever was or is drawn there. */

import { areaOf, type Box, overlap } from "../../shared/geometry.ts";
import { HEADER_BYTES } from "../display/x11/connection.ts";
import { AT, X } from "../display/x11/protocol.ts";
import type { XServer } from "../display/x11/server.ts";

/** Values from the headers of the Composite and Shape extensions. */
export const EXTENSIONS = { X_CompositeNameWindowPixmap: 6, X_ShapeGetRectangles: 8, ShapeBounding: 0 } as const;

const RECTANGLE_BYTES = 8;

/** Where a window lies in its parent's coordinates: its inside, and its outline with the border. */
interface Placement {
  inside: Box;
  outline: Box;
}

const moved = (box: Box, x: number, y: number): Box => ({ ...box, x: box.x + x, y: box.y + y });

function common(these: Box[], those: Box[]): Box[] {
  return these.flatMap((one) => those.map((other) => overlap(one, other))).filter(areaOf);
}

function without(region: Box[], hole: Box): Box[] {
  return region.flatMap((box) => {
    const cut = overlap(box, hole);
    if (!areaOf(cut)) return [box];
    const right = cut.x + cut.width;
    const bottom = cut.y + cut.height;
    return [
      { ...box, height: cut.y - box.y },
      { ...box, y: bottom, height: box.y + box.height - bottom },
      { ...cut, x: box.x, width: cut.x - box.x },
      { ...cut, x: right, width: box.x + box.width - right },
    ].filter(areaOf);
  });
}

/** The places of those of `windows` that show something. */
function placementsOf(server: XServer, windows: number[]): Placement[] {
  const ask = (opcode: number) => server.connection.ask(...windows.map((id) => ({ opcode, words: [id] })));
  const attributes = ask(X.GET_WINDOW_ATTRIBUTES);
  const geometries = ask(X.GET_GEOMETRY);
  const { map_state, _class } = AT.get_window_attributes_reply;
  const at = AT.get_geometry_reply;
  return geometries.flatMap((geometry, index) => {
    const state = attributes[index];
    if (!geometry || state?.getUint8(map_state) !== X.MAP_STATE_VIEWABLE) return [];
    if (state.getUint16(_class, true) === X.WINDOW_CLASS_INPUT_ONLY) return [];
    const x = geometry.getInt16(at.x, true);
    const y = geometry.getInt16(at.y, true);
    const width = geometry.getUint16(at.width, true);
    const height = geometry.getUint16(at.height, true);
    const border = geometry.getUint16(at.border_width, true);
    return {
      inside: { x: x + border, y: y + border, width, height },
      outline: { x, y, width: width + 2 * border, height: height + 2 * border },
    };
  });
}

/** The rectangles of a window that is not one, in its own coordinates. Undefined if the server has no such windows. */
function shapeOf(server: XServer, window: number): Box[] | undefined {
  const opcode = server.extension("SHAPE");
  if (!opcode) return undefined;
  const words = [window, EXTENSIONS.ShapeBounding];
  const [reply] = server.connection.ask({ opcode, detail: EXTENSIONS.X_ShapeGetRectangles, words });
  return Array.from({ length: reply ? (reply.byteLength - HEADER_BYTES) / RECTANGLE_BYTES : 0 }, (_, index) => {
    const [x, y, width, height] = new Int16Array(reply!.buffer, HEADER_BYTES + index * RECTANGLE_BYTES);
    return { x: x!, y: y!, width: width!, height: height! };
  });
}

/** Whether the window is drawn into a buffer of its own, as under a compositor, where nothing can cover it. */
function hasOwnBuffer(server: XServer, window: number): boolean {
  const opcode = server.extension("Composite");
  if (!opcode) return false;
  const { connection } = server;
  const pixmap = connection.newId();
  connection.tell({ opcode, detail: EXTENSIONS.X_CompositeNameWindowPixmap, words: [window, pixmap] });
  const [named] = connection.ask({ opcode: X.GET_GEOMETRY, words: [pixmap] });
  if (named) connection.tell({ opcode: X.FREE_PIXMAP, words: [pixmap] });
  return named !== undefined;
}

/** The parts of `window` that hold its own pixels, in its own coordinates. Empty if it is not on screen. */
export function ownRegion(server: XServer, window: number): Box[] {
  let region: Box[] | undefined;
  // Where `current` begins, seen from `window`.
  let x = 0;
  let y = 0;
  for (let current = window;;) {
    const [place] = placementsOf(server, [current]);
    if (!place) return [];
    const whole = [{ ...place.inside, x, y }];
    const shape = shapeOf(server, current)?.map((box) => moved(box, x, y)) ?? whole;
    region = common(common(region ?? whole, whole), shape);
    const { parent } = server.family(current);
    if (current === server.connection.root || hasOwnBuffer(server, current)) return region;
    x -= place.inside.x;
    y -= place.inside.y;
    const siblings = server.family(parent).children;
    const above = placementsOf(server, siblings.slice(siblings.indexOf(current) + 1));
    for (const { outline } of above) region = without(region, moved(outline, x, y));
    current = parent;
  }
}
