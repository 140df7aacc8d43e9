import { append } from '../base/append.js';
import { type Loop, namesOf, ownersOf, type Setting } from './setting.js';

/** The settings of one version, by any name that is accepted for them. */
export class Catalog {
  readonly loops: Loop[];
  readonly #byName = new Map<string, Setting[]>();
  /** The names and tables that the program takes in any case, by their lower case. */
  readonly #anyCase = new Map<string, string>();
  readonly #tables = new Set<string>();

  constructor(
    readonly settings: Setting[],
    readonly reader: 'source' | 'reference',
  ) {
    for (const setting of settings) append(this.#byName, setting.key, setting);
    for (const setting of settings) {
      const owners = setting.key.startsWith('-') ? [] : ownersOf(setting.key);
      for (const alias of setting.aliases ?? []) append(this.#byName, alias, setting);
      for (const owner of owners) this.#tables.add(owner);
      if (!setting.ignoresCase) continue;
      for (const name of [...namesOf(setting), ...owners]) this.#anyCase.set(name.toLowerCase(), name);
    }
    this.loops = settings.flatMap(({ loops = [] }) => loops);
  }

  /** The setting that a name leads to, through its own aliases or those of the tables above it. */
  find(name: string): Setting | undefined {
    return this.findAll(name)[0];
  }

  /** There are several where more than one program or subcommand has a setting of this name. */
  findAll(name: string): Setting[] {
    return this.#byName.get(this.#inItsCase(name)) ?? this.#byName.get(this.#resolve(name)) ?? [];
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
      const aliases = this.#byName.get(part)?.[0]?.aliases ?? [];
      const below = spellings.filter((each) => each === part || each.startsWith(`${part}.`));
      spellings = [...spellings, ...below.flatMap((each) => aliases.map((alias) => alias + each.slice(part.length)))];
    }
    return [...new Set(spellings)];
  }

  #inItsCase(name: string): string {
    return this.#byName.has(name) ? name : (this.#anyCase.get(name.toLowerCase()) ?? name);
  }

  #resolve(key: string): string {
    return key.split('.').reduce((owner, segment) => {
      const path = this.#inItsCase(owner ? `${owner}.${segment}` : segment);
      return this.#byName.get(path)?.[0]?.key ?? path;
    }, '');
  }
}
