/** Which page a window shows, and the signs by which core tells a private browser window. */

import { type Area, type PageFacts, ReadError } from "../../../core/ports/observer.ts";
import { areaOf, areaWithin, overlap } from "../../shared/geometry.ts";
import type { Handle } from "../native/abi.ts";
import { classOf, descendantsOf, pidOf, rectOf, titleOf } from "../native/window.ts";
import { firefoxMarks } from "./firefox_profile.ts";
import { MsaaNode } from "./msaa_node.ts";
import { MAX_DEPTH, type Node } from "./node.ts";
import type { Uia } from "./uia.ts";
import { UiaNode } from "./uia_node.ts";
import { READ_BUDGET_MS } from "./visible.ts";

const CHROMIUM_WINDOW = /^Chrome_WidgetWin_/;
const GECKO_WINDOW = /^Mozilla/;
/** The classes of the windows in which browsers, Electron, WebView2 and Internet Explorer draw pages. */
const WEB_WINDOW = /^(?:Chrome_|Mozilla|Internet Explorer_Server$)/;

/** The documents under `root`, and the controls around them. Nothing inside a document is looked at. */
function survey(root: Node, window: Handle, enterBars: boolean): Node[] {
  const view = rectOf(window);
  const deadline = performance.now() + READ_BUDGET_MS;
  const visit = (node: Node, depth: number): Node[] => {
    if (depth > MAX_DEPTH || performance.now() > deadline) {
      throw new ReadError("the window is too large to look through");
    }
    const entered = node.kind === "group" || (enterBars && node.kind === "bar");
    return [node, ...entered ? node.children(view).flatMap((child) => visit(child, depth + 1)) : []];
  };
  return visit(root, 0);
}

/** The facts of `window`. One that can hold no page costs its app nothing. */
export function readPage(uia: Uia, window: Handle, withMarks: boolean): PageFacts {
  const isWeb = (each: Handle): boolean => WEB_WINDOW.test(classOf(each));
  if (!isWeb(window) && !descendantsOf(window).some(isWeb)) return { name: titleOf(window), marks: [] };
  using scope = new DisposableStack();
  const root = UiaNode.ofWindow(scope, uia, window);
  const nodes = survey(root, window, withMarks);
  // Developer tools and side panels are documents too; the page is the largest of the others.
  const documents = nodes.filter(({ kind }) => kind === "document").map((node) => ({ node, url: node.url() }));
  const rank = ({ node, url }: { node: Node; url: string }): number =>
    /^(?:devtools|chrome-untrusted):/.test(url) ? 0 : areaOf(node.rect);
  const [shown] = documents.sort((a, b) => rank(b) - rank(a));
  const facts: PageFacts = {
    name: root.name,
    ...shown && { document: { url: shown.url, title: shown.node.name } },
    marks: withMarks ? [...new Set(nodes.flatMap(({ marks }) => marks))] : [],
  };
  if (withMarks && GECKO_WINDOW.test(classOf(window))) facts.marks.push(...firefoxMarks(pidOf(window)));
  if (!CHROMIUM_WINDOW.test(classOf(window))) return facts;
  // Only the root view's name says "(Incognito)". To MSAA, the root view is the window's client area.
  const rootView = nodes.find(({ marks }) => marks.some((mark) => mark.endsWith("RootView")));
  if (rootView) return { ...facts, rootName: rootView.name };
  // Windows answers with the title for an app that does not, so only a name that differs from it is the root view's.
  const { name } = MsaaNode.ofWindow(scope, window);
  return name === titleOf(window) ? { ...facts, name: "", rootName: "" } : { ...facts, rootName: name };
}

/** Where the one page of `window` lies, unless a control is over it. */
export function readPageArea(uia: Uia, window: Handle): Area | null {
  using scope = new DisposableStack();
  const nodes = survey(UiaNode.ofWindow(scope, uia, window), window, false);
  const [page] = nodes.filter(({ kind }) => kind === "document").map(({ rect }) => rect)
    .sort((a, b) => areaOf(b) - areaOf(a));
  if (!page) return null;
  // Chromium's page can be reached twice, and its list of suggestions is a document too.
  const isOther = ({ kind, rect }: Node): boolean =>
    kind === "document" ? areaOf(rect) < areaOf(page) : kind !== "group";
  if (nodes.some((node) => isOther(node) && areaOf(overlap(node.rect, page)))) return null;
  return areaWithin(page, rectOf(window));
}
