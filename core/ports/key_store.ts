/** The system's store of secrets: the Secret Service, DPAPI or the Keychain. Every call returns in a few seconds. */
export interface KeyStore {
  /** What users call it, such as "the keyring". */
  readonly name: string;
  /** Whether it is there now. This is cheap, and starts nothing. */
  isRunning(): boolean;
  /** The secret that is kept under `id`, if there is one. Throws a KeyStoreError if that cannot be told. */
  read(id: string): string | undefined;
  /** Keeps `secret` under `id`, so that it outlasts the session. Throws a KeyStoreError if it cannot. */
  write(id: string, secret: string): void;
  /** Shows the system's prompt for what was last found locked, and waits at most `waitMs` for the answer. */
  askToUnlock?(waitMs: number): void;
}

/** There is no store, it is locked, it does not answer, or it answers with an error. */
export type KeyStoreFault = "absent" | "locked" | "slow" | "refused";

export class KeyStoreError extends Error {
  constructor(readonly fault: KeyStoreFault, detail: string = fault) {
    super(detail);
  }
}
