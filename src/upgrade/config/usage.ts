import { childrenOf } from '../../formats/data/entries.js';
import type { Catalog } from '../../settings/catalog.js';
import { ANY, keyBelow, ownersOf, type Setting } from '../../settings/setting.js';
import { findOutsideFile } from './outside-file.js';
import type { ConfigPart } from './part.js';

/** A key can be left out of its table, or along with it, and a program may have another default for each. */
export const OMISSIONS = ['in-table', 'without-table'] as const;
export type Omission = (typeof OMISSIONS)[number];

/** A key of the user's that is no setting of the catalog. */
export interface UnknownKey {
  part: ConfigPart;
  path: string[];
  /** The first name on the way that is not known, and the key of the table that it stands in. */
  name: string;
  owner: string;
}

/** How far a key of the user's has been followed. */
interface Position {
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

const TOP: Position = { key: '', typed: '', entry: [] };

/** Which settings of a catalog a config sets, and in which entries of its maps and lists. */
export class Usage {
  /** How many keys with a value are known. */
  matched = 0;
  readonly unknown: UnknownKey[] = [];
  readonly settings = new Set<Setting>();
  readonly #entries = new Map<string, Set<string>>();
  readonly #typed = new Set<string>();
  readonly #loops: Map<string, string>;
  /** The tables that are being visited. YAML's aliases can make a table hold itself. */
  readonly #visiting = new Set<unknown>();

  constructor(
    parts: ConfigPart[],
    private readonly catalog: Catalog,
  ) {
    this.#loops = new Map(catalog.loops.map(({ at, like }) => [at, like]));
    this.#note(TOP);
    for (const part of parts) this.#visit(part, part.root, [], TOP);
  }

  /** Whether the config has a key under this very name, in any entry. */
  sets(name: string): boolean {
    return this.#typed.has(name.toLowerCase());
  }

  /** The ways in which the config, or an entry of it, leaves the setting out under all its names. */
  omissions(key: string): Omission[] {
    const segments = key.split('.');
    const entries = (depth: number): Set<string> => this.#entries.get(segments.slice(0, depth).join('.')) ?? new Set();
    return [...entries(segments.lastIndexOf(ANY) + 1)]
      .filter((entry) => !entries(segments.length).has(entry))
      .map((entry) => (entries(segments.length - 1).has(entry) ? 'in-table' : 'without-table'));
  }

  #visit(part: ConfigPart, data: unknown, path: string[], position: Position): void {
    const children = this.#visiting.has(data) ? [] : childrenOf(data);
    const isList = Array.isArray(data);
    const isValue = children.length === 0 || (isList && children.every(([, item]) => typeof item !== 'object'));
    if (isValue && path.length > 0) {
      if (position.stop?.isFree === false)
        this.unknown.push({ part, path, name: position.stop.name, owner: position.key });
      else this.matched += 1;
    }
    if (isValue) return;
    // Docs often name the keys of a list's items as though the list were one table.
    const isOneTable = isList && this.catalog.reader === 'reference' && !this.#has(keyBelow(position.key, ANY));
    this.#visiting.add(data);
    for (const [name, child] of children) {
      this.#visit(part, child, [...path, name], isOneTable ? position : this.#follow(position, name, part.dotted));
    }
    this.#visiting.delete(data);
  }

  #follow(from: Position, name: string, dotted: boolean): Position {
    const outside = from === TOP ? findOutsideFile(name, this.catalog) : undefined;
    if (outside) return this.#note({ key: outside.setting.key, typed: outside.name, entry: outside.entry });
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
      if (isFree) this.#typed.add(entries.toLowerCase());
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
    const { key, typed, entry } = position;
    this.#typed.add(typed.toLowerCase());
    for (const setting of this.catalog.findAll(key)) this.settings.add(setting);
    // A flag or a variable sets a key without passing through its tables.
    for (const each of [...ownersOf(key), key]) {
      const own = each === key ? entry : entry.slice(0, each.split(ANY).length - 1);
      const id = (this.catalog.find(key)?.ignoresCase ? own.map((name) => name.toLowerCase()) : own).join('\0');
      this.#entries.set(each, (this.#entries.get(each) ?? new Set<string>()).add(id));
    }
    return position;
  }
}
