import { append } from '../../../base/append.js';
import type { Items, TypeItem, TypeName, ValueItem } from './items.js';

/** Where a name is written. */
export interface Scope {
  path: string;
  within: string[];
  /** What `Self` means there. */
  owner?: string;
}

export type Located<Item> = Item & Scope;

/** A type, by what it means for a config file. */
export type Type =
  /** `zero` is what `Default` gives, in plain form. */
  | { kind: 'scalar'; zero?: string }
  | { kind: 'option' | 'list' | 'map'; of: Type }
  | { kind: 'declared'; item: Located<TypeItem> }
  | { kind: 'foreign'; name: string };

const SCALARS: [RegExp, string | undefined][] = [
  [/^([iuf]\d+|[iu]size)$/, '0'],
  [/^bool$/, 'false'],
  [/^(String|str|PathBuf|OsString)$/, ''],
  [/^(char|Path|NonZero\w*|Ip(v[46])?Addr|SocketAddr(V[46])?|Url)$/, undefined],
];
const HOLDERS: [RegExp, 'option' | 'list' | 'map'][] = [
  [/^Option$/, 'option'],
  [/^(Vec|VecDeque|Array|(Fx|A)?HashSet|BTreeSet|IndexSet)$/, 'list'],
  [/^((Fx|A)?HashMap|BTreeMap|IndexMap)$/, 'map'],
];

/** The items of several Rust files, and what the names in them refer to. */
export class Program {
  readonly #types = new Map<string, Located<TypeItem>[]>();
  /** By `Owner::name`, or by `::name` where they belong to no type. */
  readonly #values = new Map<string, Located<ValueItem>[]>();
  readonly #imports = new Map<string, Map<string, string>>();
  /** The first segments of paths that stay inside these files. */
  readonly #roots = new Set(['crate', 'self', 'super']);

  /** Every name that was looked up, so that the files which declare them can be added. */
  readonly asked = new Set<string>();

  /** `others` are the paths of files that belong to the program and have not been read. */
  constructor(files: [path: string, items: Items][], others: string[] = []) {
    for (const path of others) for (const module of modulesOf({ path, within: [] })) this.#roots.add(module);
    for (const [path, { types, values, imports }] of files) {
      this.#imports.set(path, new Map(imports));
      for (const item of types) append(this.#types, item.name, { ...item, path });
      for (const item of values) append(this.#values, `${item.owner ?? ''}::${item.name}`, { ...item, path });
      const inner = [...types, ...values].flatMap(({ within }) => within);
      for (const module of [...modulesOf({ path, within: [] }), ...inner]) this.#roots.add(module);
    }
  }

  types(): Located<TypeItem>[] {
    return [...this.#types.values()].flat();
  }

  /** `written` may have a path before it, such as `config::Settings`. */
  typesNamed(written: string, scope: Scope): Located<TypeItem>[] {
    return this.#lookUp(
      written === 'Self' ? (scope.owner ?? '') : written,
      scope,
      (name) => this.#types.get(name) ?? [],
    );
  }

  /** The constants or functions that a path may mean. There are several when `cfg` chooses among them. */
  valuesNamed(written: string, scope: Scope): Located<ValueItem>[] {
    const [, before = '', name = ''] = /^(?:(.*)::)?(.*)$/s.exec(written) ?? [];
    if (!/(^|::)\p{Lu}\w*$/u.test(before)) {
      return this.#lookUp(written, scope, (last) => this.#values.get(`::${last}`) ?? []);
    }
    const [type, ...others] = this.typesNamed(before, scope);
    return type && others.length === 0 ? this.membersOf(type, name) : [];
  }

  membersOf(type: Located<TypeItem>, name: string): Located<ValueItem>[] {
    const members = this.#values.get(`${type.name}::${name}`) ?? [];
    return members.filter((each) => this.typesNamed(type.name, each).includes(type));
  }

  type({ path, arguments: given }: TypeName, scope: Scope & { parameters?: string[] }, depth = 0): Type {
    const name = path.split('::').pop() ?? '';
    const [item, ...others] = scope.parameters?.includes(path) ? [] : this.typesNamed(path, scope);
    if (others.length > 0 || depth > 20) return { kind: 'foreign', name };
    if (item?.kind === 'alias' && item.inner) return this.type(item.inner, item, depth + 1);
    if (item) return { kind: 'declared', item };
    const scalar = SCALARS.find(([names]) => names.test(name));
    if (scalar) return { kind: 'scalar', zero: scalar[1] };
    const holder = HOLDERS.find(([names]) => names.test(name))?.[1];
    const inner = given[holder === 'map' ? 1 : 0];
    if (inner && holder) return { kind: holder, of: this.type(inner, scope, depth + 1) };
    return inner && /^(Box|Arc|Rc|Cow)$/.test(name) ? this.type(inner, scope, depth + 1) : { kind: 'foreign', name };
  }

  /** Re-exports are not followed, so a path only narrows the items that bear its last name. */
  #lookUp<Item extends Scope>(written: string, scope: Scope, named: (name: string) => Item[]): Item[] {
    const [first = '', ...rest] = written.replace(/^::/, '').split('::');
    const isHere = (each: Item): boolean => each.path === scope.path && each.within.join() === scope.within.join();
    this.asked.add(rest.at(-1) ?? first);
    const here = rest.length === 0 ? named(first).filter(isHere) : [];
    if (here.length > 0) return here;
    const segments = [...(this.#imports.get(scope.path)?.get(first)?.split('::') ?? [first]), ...rest];
    const name = segments.pop() ?? '';
    this.asked.add(name);
    const candidates = named(name);
    if (segments[0] !== undefined && !this.#roots.has(segments[0])) return [];
    const own = modulesOf(scope);
    const relative: Record<string, string | undefined> = { self: own.at(-1), super: own.at(-2) };
    const module = relative[segments.at(-1) ?? ''] ?? segments.at(-1);
    const narrowed = candidates.filter((each) => modulesOf(each).at(-1) === module);
    const likely = narrowed.length > 0 ? narrowed : candidates;
    // Crates of one workspace often have types of one name.
    const crate = /^(crate|self|super)$/.test(segments[0] ?? 'self') ? crateOf(scope.path) : segments[0];
    const inCrate = likely.filter(({ path }) => crateOf(path) === crate);
    return inCrate.length > 0 ? inCrate : likely;
  }
}

/** The name of the crate's folder, as a path spells it. It is empty for a crate at the top of the repository. */
export function crateOf(path: string): string {
  return /([^/]*)\/src\//.exec(path)?.[1]?.replaceAll('-', '_') ?? '';
}

function modulesOf({ path, within }: Scope): string[] {
  const folders = path
    .replace(/(\/(mod|lib|main))?\.rs$/, '')
    .replaceAll('-', '_')
    .split('/');
  return [...folders.filter((folder) => folder !== 'src'), ...within];
}
