export interface Delays {
  /** How long hints must have stopped before a run starts. */
  quietMs: number;
  /** The longest that hints which keep coming can put a run off. */
  longestMs: number;
}

/** Decides when one piece of work runs: never twice at once, and once for a burst of hints. */
export class Debouncer {
  #quiet?: NodeJS.Timeout;
  #longest?: NodeJS.Timeout;
  #running?: Promise<void>;
  #wanted = false;
  #stopped = false;

  /** `work` must not reject. */
  constructor(
    readonly work: () => Promise<void>,
    readonly delays: Delays,
  ) {}

  /** Runs at once, or as soon as the present run has ended, since that may have read too early. */
  now(): void {
    if (this.#stopped) return;
    this.#wanted = true;
    this.#forgetHints();
    this.#running ??= this.#drain();
  }

  hint(): void {
    if (this.#stopped) return;
    clearTimeout(this.#quiet);
    this.#quiet = setTimeout(() => this.now(), this.delays.quietMs);
    this.#longest ??= setTimeout(() => this.now(), this.delays.longestMs);
  }

  /** Starts nothing more, and waits for the present run. */
  async stop(): Promise<void> {
    this.#stopped = true;
    this.#forgetHints();
    await this.#running;
  }

  async #drain(): Promise<void> {
    do {
      this.#wanted = false;
      this.#forgetHints();
      await this.work();
    } while (this.#wanted && !this.#stopped);
    this.#running = undefined;
  }

  #forgetHints(): void {
    clearTimeout(this.#quiet);
    clearTimeout(this.#longest);
    this.#longest = undefined;
  }
}
