import type { Loop, Setting } from './setting.js';
import { ownersOf } from './setting.js';

/** The settings that one reader gave for one version, by any key that is accepted for them. */
export class Catalog {
  readonly loops: Loop[];
  readonly #byKey = new Map<string, Setting>();
  readonly #tables = new Set<string>();

  constructor(
    readonly settings: Setting[],
    readonly reader: 'source' | 'reference',
  ) {
    for (const setting of settings) for (const alias of setting.aliases ?? []) this.#byKey.set(alias, setting);
    for (const setting of settings) {
      this.#byKey.set(setting.key, setting);
      for (const owner of ownersOf(setting.key)) this.#tables.add(owner);
    }
    this.loops = settings.flatMap(({ loops = [] }) => loops);
  }

  /** The setting that a key leads to, through its own aliases or those of the tables above it. */
  find(key: string): Setting | undefined {
    return this.#byKey.get(key) ?? this.#byKey.get(this.#resolve(key));
  }

  /** Whether the key is a setting, or has one under it. */
  has(key: string): boolean {
    return this.find(key) !== undefined || this.isTable(key);
  }

  isTable(key: string): boolean {
    return this.#tables.has(this.#resolve(key));
  }

  /** Whether the key lies under one that the reader could not see below. */
  hides(key: string): boolean {
    return ownersOf(key).some((owner) => this.find(owner)?.opaque);
  }

  /** Every key that is accepted for the setting, its own first. */
  spellings(key: string): string[] {
    const own = this.find(key)?.key ?? key;
    let spellings = [own];
    for (const part of [own, ...ownersOf(own).reverse()]) {
      const aliases = this.#byKey.get(part)?.aliases ?? [];
      const below = spellings.filter((each) => each === part || each.startsWith(`${part}.`));
      spellings = [...spellings, ...below.flatMap((each) => aliases.map((alias) => alias + each.slice(part.length)))];
    }
    return [...new Set(spellings)];
  }

  #resolve(key: string): string {
    return key.split('.').reduce((owner, segment) => {
      const path = owner ? `${owner}.${segment}` : segment;
      return this.#byKey.get(path)?.key ?? path;
    }, '');
  }
}
