/** A pipe that only this user's programs can write to, and that holds what they write in memory. */
export interface Pipe {
  /** The folder to give the observer's `wakeOn`, if a write shows in one. */
  folder?: string;
  /** What has been written since the last call, up to what the pipe holds. It never waits. */
  read(): Uint8Array;
  /** Whether the pipe, and the file that names it, are still there. */
  isReachable(): boolean;
  /** Closes the pipe, and removes the file that names it. */
  close(): void;
}

/** Makes a new pipe, and writes its path as one line to the file `addressFile`. Throws if either cannot be done. */
export type OpenPipe = (addressFile: string) => Pipe;
