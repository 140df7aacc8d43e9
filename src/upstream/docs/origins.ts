import { orUnreadable, Unreadable, VersionGone } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { DocsConfig } from '../../watch/watch.js';
import type { Repository } from '../git/repository.js';
import { branchVersion, type Version } from '../git/versions.js';
import { addressFor } from './address.js';
import type { OpenAddress } from './open-address.js';
import type { VersionDocs } from './version-docs.js';

/** How many of the newest releases are asked for, beside the branch, to see whether the site is up. */
const WITNESSES = 3;

/** Decides which of the watch's addresses a version is read at, and opens each once. */
export class Origins {
  constructor(
    readonly config: DocsConfig,
    private readonly openAddress: OpenAddress,
    private readonly repository: Repository,
  ) {}

  /** The docs at the version's own address. */
  own(version: Version): Promise<VersionDocs> {
    return this.at(addressFor(this.config, version), version);
  }

  at(address: string, { name, commit }: Version): Promise<VersionDocs> {
    return this.#open(address, name, commit);
  }

  /**
   * `docs.fallback`, if it stands in for this version. It does when the site says that it has no such version while it
   * serves another, since a site that has lost all its pages is having an outage.
   */
  async fallbackFor(version: Version): Promise<string | undefined> {
    const { fallback } = this.config;
    const isGone = fallback !== undefined && (await this.absence(version)) instanceof VersionGone;
    return isGone && (await this.#servesAny()) ? fallback : undefined;
  }

  /** Why the version's own address has no docs now, if it has none. */
  async absence(version: Version): Promise<Unreadable | undefined> {
    const outcome = await orUnreadable(this.own(version).then((docs) => docs.confirm()));
    return outcome instanceof Unreadable ? outcome : undefined;
  }

  readonly #open = once((address: string, name: string, commit: string) =>
    this.openAddress(address, { name, commit, roles: [] }),
  );

  readonly #servesAny = once(async (): Promise<boolean> => {
    const [branch, releases] = await Promise.all([
      orUnreadable(branchVersion(this.repository)),
      orUnreadable(this.repository.releases()),
    ]);
    const newest = releases instanceof Unreadable ? [] : releases.slice(-WITNESSES).reverse();
    const witnesses = [
      ...(branch instanceof Unreadable ? [] : [branch]),
      ...newest.map(({ name, commit }, index): Version => ({ name, commit, roles: index === 0 ? ['latest'] : [] })),
    ];
    for (const witness of witnesses) if (!(await this.absence(witness))) return true;
    return false;
  });
}
