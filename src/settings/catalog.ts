import { append } from '../base/lists.js';
import { once, remembered } from '../base/once.js';
import { escapeRegExp } from '../base/text-search.js';
import { ANY, kindOfName, type Loop, namesOf, ownersOf, type Setting } from './setting.js';

/** The settings of one version, by any name that is accepted for them. */
export class Catalog {
  readonly loops: Loop[];
  readonly #byName = new Map<string, Setting[]>();
  /** The names and tables that the program takes in any case, by their lower case. */
  readonly #anyCase = new Map<string, string>();
  readonly #tables = new Set<string>();
  readonly #resolved = new Map<string, string>();
  readonly #unseen: Set<string>;

  constructor(
    readonly settings: Setting[],
    readonly reader: 'source' | 'reference',
    /** Settings of another version, from files that could not be read at this one. */
    unseen: Setting[] = [],
  ) {
    this.#unseen = new Set(unseen.flatMap(namesOf));
    for (const setting of settings) append(this.#byName, setting.key, setting);
    for (const setting of settings) {
      const owners = namesOf(setting).flatMap((name) => (name.startsWith('-') ? [] : ownersOf(name)));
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
    return this.#byName.get(this.#inItsCase(name)) ?? this.#byName.get(this.resolve(name)) ?? [];
  }

  /** The setting that a flag or variable such as `--hosts.a.port` stands for, with the names in place of each `*`. */
  findInEntry(typed: string): { setting: Setting; name: string; entry: string[] } | undefined {
    for (const { setting, name, pattern } of this.#ofEntries()) {
      const entry = pattern.exec(typed)?.slice(1);
      if (entry) return { setting, name, entry };
    }
    return undefined;
  }

  /** The longest come first, since an entry's name may hold an underscore too. */
  readonly #ofEntries = once(() =>
    this.settings
      .flatMap((setting) => namesOf(setting).map((name) => ({ setting, name })))
      .filter(({ name }) => name.includes(ANY) && kindOfName(name) !== 'key')
      .sort((a, b) => b.name.length - a.name.length)
      .map(({ setting, name }) => {
        const source = name.split(ANY).map(escapeRegExp).join('([^.]+)');
        return { setting, name, pattern: new RegExp(`^${source}$`, setting.ignoresCase ? 'i' : '') };
      }),
  );

  /** Whether the key is a setting, or has one under it. */
  has(key: string): boolean {
    return this.find(key) !== undefined || this.isTable(key);
  }

  isTable(key: string): boolean {
    return this.#tables.has(this.resolve(key));
  }

  /** Whether the key lies under one that the reader could not see below, or in a file that it could not read. */
  hides(key: string): boolean {
    if (this.#unseen.has(key)) return true;
    return ownersOf(key).some((owner) => {
      const [next = ''] = key.slice(owner.length + 1).split('.');
      return this.findAll(owner).some(({ opaque, unlisted }) => opaque || unlisted?.includes(next));
    });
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

  /** The key with the main name of each table on the way. */
  resolve(key: string): string {
    const step = (owner: string, segment: string): string => {
      const path = this.#inItsCase(owner ? `${owner}.${segment}` : segment);
      return this.#byName.get(path)?.[0]?.key ?? path;
    };
    return remembered(this.#resolved, key, () => key.split('.').reduce(step, ''));
  }
}
