import { once } from '../../base/once.js';
import type { Catalog } from '../../settings/catalog.js';
import { ANY, keyBelow, ownersOf, type Setting } from '../../settings/setting.js';
import type { Key } from '../instance.js';
import { findOutsideFile } from './respell.js';

/** A key can be left out of its table, or along with it, and a program may have another default for each. */
export type Omission = 'in-table' | 'without-table';

/** How far a key of the user's has been followed. */
interface Position {
  /** The setting or the table of the catalog that was reached. It is empty at the top. */
  key: string;
  /** With the aliases that the user typed. */
  typed: string;
  /** The names of the map entries and list items on the way. */
  entry: string[];
  /**
   * The name at which following stopped. It `isFree` below a setting that holds a list or a map, where any name may
   * stand.
   */
  stop?: { name: string; isFree: boolean };
}

export interface Match extends Position {
  /** What is declared at `key`, if anything is. */
  setting?: Setting;
}

const TOP: Position = { key: '', typed: '', entry: [] };

/** Which settings of a catalog a config sets, and in which entries of its maps and lists. */
export class Usage {
  /** Each key but the words of a command. */
  readonly matches = new Map<Key, Match>();
  /** The keys that are no setting of the catalog, and lie in none. */
  readonly unknown: Key[] = [];
  readonly settings = new Set<Setting>();
  readonly #entries = new Map<string, Set<string>>();
  readonly #loops: Map<string, string>;
  /** Helm deletes a table that is set to null, with its defaults. */
  readonly #deleted = new Set<string>();
  readonly #hasChart = once(() => this.catalog.settings.some(({ chart }) => chart));
  /** Whether the key that is being added names its setting, and yet leaves it at its default. */
  #isBlank = false;

  constructor(
    keys: Key[],
    private readonly catalog: Catalog,
  ) {
    this.#loops = new Map(catalog.loops.map(({ at, like }) => [at, like]));
    this.#note(TOP);
    for (const key of keys) if (key.kind !== 'word') this.#add(key);
  }

  /** How many keys are known. */
  get matched(): number {
    return this.matches.size - this.unknown.length;
  }

  /** The ways in which the config, or an entry of it, leaves the setting out under all its names. */
  omissions(key: string): Omission[] {
    if (ownersOf(key).some((owner) => this.#deleted.has(owner))) return [];
    const segments = key.split('.');
    const entries = (depth: number): Set<string> => this.#entries.get(segments.slice(0, depth).join('.')) ?? new Set();
    return [...entries(segments.lastIndexOf(ANY) + 1)]
      .filter((entry) => !entries(segments.length).has(entry))
      .map((entry) => (entries(segments.length - 1).has(entry) ? 'in-table' : 'without-table'));
  }

  #add(key: Key): void {
    const { kind, path, part, value } = key;
    // Go cannot tell an empty variable from none, and a bare name has a value only if the shell gives it one.
    const isBlank = (setting?: Setting): boolean =>
      kind === 'variable' && (value.shape === 'null' || (value.isEmpty && /\.go$/.test(setting?.citation.path ?? '')));
    const outside = path.length === 1 ? findOutsideFile(String(path[0]), this.catalog) : undefined;
    this.#isBlank = isBlank(outside?.setting ?? this.catalog.find(path.join('.')));
    const position = outside
      ? this.#note({ key: outside.setting.key, typed: outside.name, entry: outside.entry })
      : path.reduce((at: Position, name) => {
          // Docs often name the keys of a list's items as though the list were one table.
          const isOneTable =
            typeof name === 'number' && this.catalog.reader === 'reference' && !this.#has(keyBelow(at.key, ANY));
          return isOneTable ? at : this.#follow(at, String(name), kind !== 'key' || part.dotted === true);
        }, TOP);
    this.matches.set(key, { ...position, setting: this.catalog.find(position.key) });
    if (position.stop?.isFree === false) this.unknown.push(key);
    if (value.shape === 'null' && !position.stop && this.#isOfChart(position.key)) this.#deleted.add(position.key);
  }

  #isOfChart(key: string): boolean {
    if (!this.#hasChart()) return false;
    const setting = this.catalog.find(key) ?? this.catalog.settings.find((each) => each.key.startsWith(`${key}.`));
    return setting?.chart !== undefined;
  }

  #follow(from: Position, name: string, isDotted: boolean): Position {
    const whole = keyBelow(from.key, name);
    // To Helm, `a.b: 1` is a key with a dot in its name.
    const dotted =
      name.includes('.') && this.#isOfChart(whole) ? this.catalog.find(whole)?.segments?.includes(name) : isDotted;
    // Many programs take any key as a flag too.
    const key = from === TOP ? name.replace(/^--?/, '') : name;
    const [first = '', ...rest] = dotted ? key.replace(/\[(\d+)\]/g, '.$1').split('.') : [key];
    // An entry's own name may have dots, as a host's or a model's does, so it is not split.
    const isEntry = from !== TOP && !this.#has(keyBelow(from.key, first));
    const position = (isEntry ? [name] : [first, ...rest]).reduce((at, segment) => this.#step(at, segment), from);
    const isWhollyUnknown = position.stop && !from.stop && position.key === from.key;
    return isWhollyUnknown && position.stop ? { ...position, stop: { ...position.stop, name } } : position;
  }

  #step(from: Position, name: string): Position {
    if (from.stop) return from;
    const isNamed = name !== ANY && !name.includes('.') && this.#has(keyBelow(from.key, name));
    const entries = keyBelow(from.key, ANY);
    if (!isNamed && !(from.key ? this.#has(entries) : this.catalog.isTable(ANY))) {
      const setting = this.catalog.find(from.key);
      const isFree = setting !== undefined && (setting.opaque || !this.catalog.isTable(from.key));
      return { ...from, stop: { name, isFree } };
    }
    const segment = isNamed ? name : ANY;
    const key = this.catalog.resolve(keyBelow(from.key, segment));
    const entry = isNamed ? from.entry : [...from.entry, name];
    const position = this.#note({ key, typed: keyBelow(from.typed, segment), entry });
    const like = this.#loops.get(key);
    return like === undefined ? position : this.#note({ key: like, typed: like, entry: [...entry, key] });
  }

  #has(key: string): boolean {
    return this.catalog.has(key) || this.#loops.has(key);
  }

  #note(position: Position): Position {
    const { key, entry } = position;
    for (const setting of this.catalog.findAll(key)) this.settings.add(setting);
    // A flag or a variable sets a key without passing through its tables.
    for (const each of this.#isBlank ? [] : [...ownersOf(key), key]) {
      const own = each === key ? entry : entry.slice(0, each.split(ANY).length - 1);
      const id = (this.catalog.find(key)?.ignoresCase ? own.map((name) => name.toLowerCase()) : own).join('\0');
      this.#entries.set(each, (this.#entries.get(each) ?? new Set<string>()).add(id));
    }
    return position;
  }
}
