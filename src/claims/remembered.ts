import { orUnreadable, Unreadable } from '../base/errors.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Evidence } from '../watch/evidence.js';
import type { RawReading } from './evidence/reader.js';
import { readerFor } from './evidence/readers.js';
import { evidenceFingerprint, readRaw } from './read-evidence.js';

/**
 * Reads evidence at one version. A reading that one commit decides is cached, so a quiet run reads nothing from git.
 */
export class RememberedReadings {
  readonly #key: unknown;
  readonly #known: Record<string, { commit: string; seen: RawReading }>;
  #grew = false;

  constructor(
    private readonly upstream: Upstream,
    readonly version: Version,
  ) {
    this.#key = [upstream.repository.url(''), version.name, version.commit];
    this.#known = upstream.access.cache.get('readings', this.#key) ?? {};
  }

  async recall(evidence: Evidence): Promise<RawReading | undefined> {
    const known = this.#known[evidenceFingerprint(evidence, this.upstream)];
    return known && known.commit === (await this.#commitOf(evidence)) ? known.seen : undefined;
  }

  async read(evidence: Evidence, stored?: RawReading): Promise<RawReading | Unreadable> {
    const { upstream, version } = this;
    const recalled = await this.recall(evidence);
    if (recalled) return recalled;
    const seen = await readRaw(evidence, { upstream, version, stored });
    const commit = await this.#commitOf(evidence);
    if (commit && !(seen instanceof Unreadable)) {
      this.#known[evidenceFingerprint(evidence, upstream)] = { commit, seen };
      this.#grew = true;
    }
    return seen;
  }

  save(): void {
    if (this.#grew) this.upstream.access.cache.set('readings', this.#key, this.#known);
  }

  async #commitOf(evidence: Evidence): Promise<string | undefined> {
    const { upstream, version } = this;
    const commit = await orUnreadable(
      readerFor(evidence).commit?.({ upstream, version }) ?? Promise.resolve(undefined),
    );
    return commit instanceof Unreadable ? undefined : commit;
  }
}
