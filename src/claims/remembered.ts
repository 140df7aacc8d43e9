import { Unreadable } from '../base/errors.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Evidence } from '../watch/evidence.js';
import type { Sighting } from './evidence/reader.js';
import { readerFor } from './evidence/readers.js';
import { evidenceKey, sight } from './read-evidence.js';

/** Reads evidence at one version. What the source showed at its commit is kept whole, so a quiet run opens no tree. */
export class RememberedSightings {
  readonly #key: unknown;
  readonly #known: Record<string, Sighting>;
  #grew = false;

  constructor(
    private readonly upstream: Upstream,
    readonly version: Version,
  ) {
    this.#key = [upstream.repository.url(''), version.name, version.commit];
    this.#known = upstream.access.cache.get('sightings', this.#key) ?? {};
  }

  has(evidence: Evidence): boolean {
    return evidenceKey(evidence, this.upstream) in this.#known;
  }

  async sight(evidence: Evidence, stored: Sighting | undefined): Promise<Sighting | Unreadable> {
    const { upstream, version } = this;
    const key = evidenceKey(evidence, upstream);
    const seen = this.#known[key] ?? (await sight(evidence, { upstream, version, stored }));
    if (readerFor(evidence).basis === 'source' && !(seen instanceof Unreadable) && !this.#known[key]) {
      this.#known[key] = seen;
      this.#grew = true;
    }
    return seen;
  }

  save(): void {
    if (this.#grew) this.upstream.access.cache.set('sightings', this.#key, this.#known);
  }
}
