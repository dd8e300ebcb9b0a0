import { UnixSocket } from "../native/unix_socket.ts";
import { extensionSocket } from "./integration_paths.ts";
import { ReportedWindows } from "./reported_windows.ts";

/** A connection to the extension in integrations/gnome on which `request` has been made, if the extension runs. */
export function askExtension(request: string): UnixSocket | undefined {
  const socket = UnixSocket.open(extensionSocket());
  socket?.send(new TextEncoder().encode(`${request}\n`));
  return socket;
}

/** The windows of GNOME Shell. */
export class GnomeWindows extends ReportedWindows {
  #decoder = new TextDecoder();
  #unfinishedLine = "";

  private constructor(private readonly socket: UnixSocket) {
    super("gnome");
  }

  static open(): GnomeWindows | undefined {
    const socket = askExtension("windows");
    return socket && new GnomeWindows(socket).whenReporting();
  }

  get descriptor(): number {
    return this.socket.descriptor;
  }

  get connected(): boolean {
    return this.socket.connected;
  }

  close(): void {
    this.socket.close();
  }

  protected receive(timeoutMs: number): string | undefined {
    let text = this.#unfinishedLine;
    for (const piece of this.socket.receive(timeoutMs)) text += this.#decoder.decode(piece, { stream: true });
    const lines = text.split("\n");
    this.#unfinishedLine = lines.pop()!;
    return lines.at(-1);
  }
}
