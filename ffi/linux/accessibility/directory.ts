/** The apps on the accessibility bus, and their windows. */

import type { Box } from "../../shared/geometry.ts";
import { pidOf } from "../native/dbus/standard.ts";
import { all, attempt, type Task } from "../native/dbus/task.ts";
import { STATE } from "./constants.ts";
import { boxOf, childrenOf, has, nameOf, type Node, ROOT_PATH, statesOf, toolkitOf } from "./node.ts";
import { type Toolkit, toolkitNamed } from "./toolkit.ts";

export const REGISTRY = "org.a11y.atspi.Registry";

export interface BusApp {
  root: Node;
  pid: number;
  /** Asked of the app itself, and so only once one of its windows matters. */
  about?: { name: string; toolkit: Toolkit };
}

/** A top-level window on the bus. */
export interface Frame {
  node: Node;
  pid: number;
  appName: string;
  toolkit: Toolkit;
  name: string;
  active: boolean;
  box?: Box;
}

export class Directory {
  #apps = new Map<string, BusApp>();

  /** Asks only the registry and the bus, so that no hung app can hold it up. */
  *apps(): Task<BusApp[]> {
    const known = this.#apps;
    const roots = yield* childrenOf({ bus: REGISTRY, path: ROOT_PATH });
    const apps = yield* all(roots.map(function* (root) {
      return known.get(root.bus) ?? { root, pid: (yield* attempt(pidOf(root.bus))) ?? 0 };
    }));
    this.#apps = new Map(apps.map((app) => [app.root.bus, app]));
    return apps;
  }

  /** The windows that `app` shows. */
  *frames(app: BusApp): Task<Frame[]> {
    if (!app.about) {
      const [name, toolkit] = yield* all([nameOf(app.root), toolkitOf(app.root)]);
      app.about = { name, toolkit: toolkitNamed(toolkit) };
    }
    const { name: appName, toolkit } = app.about;
    const frames = yield* all((yield* childrenOf(app.root)).map(function* (node) {
      const [states, name, box] = yield* all([statesOf(node), nameOf(node), boxOf(node, toolkit.origin)]);
      const frame = { node, pid: app.pid, appName, toolkit, name, active: has(states, STATE.ACTIVE), box };
      return has(states, STATE.SHOWING) || has(states, STATE.VISIBLE) ? [frame] : [];
    }));
    return frames.flat();
  }

  /** The windows of those of `apps` that answer. */
  *framesOfAll(apps: BusApp[]): Task<Frame[]> {
    return (yield* all(apps.map((app) => attempt(this.frames(app))))).flatMap((frames) => frames ?? []);
  }
}
