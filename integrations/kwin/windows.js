// A KWin script that reports the windows, in the form that ffi/linux/display/reported_windows.ts reads. Each daybook
// process loads a copy of its own, with a first line that sets RECIPIENT to its unique name on the session bus. No other
// program can ever have that name.

function describe(window) {
  const client = window.clientGeometry;
  const buffer = window.bufferGeometry;
  return {
    id: `${window.internalId}`,
    owner: window.transientFor ? `${window.transientFor.internalId}` : undefined,
    pid: window.pid,
    // The caption has a number after it when two windows have one title.
    title: window.captionNormal === undefined ? window.caption : window.captionNormal,
    classes: [`${window.resourceClass}`, `${window.desktopFileName}`].filter(Boolean),
    size: { width: client.width, height: client.height },
    surface: { x: buffer.x - client.x, y: buffer.y - client.y, width: buffer.width, height: buffer.height },
    x11: `${window}`.includes("X11Window"),
    shell: window.desktopWindow || window.dock || window.notification || window.criticalNotification ||
      window.onScreenDisplay || window.appletPopup,
  };
}

function report() {
  const windows = workspace.windowList().filter((window) => window.managed);
  const front = workspace.activeWindow ? `${workspace.activeWindow.internalId}` : undefined;
  callDBus(RECIPIENT, "/", "daybook.Windows", "Report", JSON.stringify({ windows: windows.map(describe), front }));
}

function follow(window) {
  const changed = () => window.active && report();
  window.captionChanged.connect(changed);
  window.windowClassChanged.connect(changed);
  window.clientGeometryChanged.connect((old) => {
    if (old.width !== window.clientGeometry.width || old.height !== window.clientGeometry.height) changed();
  });
}

workspace.windowList().forEach(follow);
workspace.windowAdded.connect(follow);
workspace.windowActivated.connect(report);
workspace.windowRemoved.connect(report);
report();
