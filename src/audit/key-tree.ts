import { append } from '../base/lists.js';
import { remembered } from '../base/once.js';
import { folded } from '../code/names.js';
import { ANY, keyBelow, kindOfName, namesOf, type Setting } from '../settings/setting.js';

/** A key, or a table of keys. */
export interface KeyNode {
  name: string;
  key: string;
  /** The segments of its key that are names, in lower case. */
  parts: string[];
  parent?: KeyNode;
  /** By their folded names. */
  children: Map<string, KeyNode>;
  settings: Setting[];
}

/** How far a key of the docs leads into the tree. */
export interface Walk {
  node: KeyNode;
  /** The index of the first segment that leads nowhere, if there is one. */
  stuckAt?: number;
  /** Whether the last segment that was taken is a name of the program's, and not one that the user chooses. */
  isNamed: boolean;
}

/** Where a group of keys, such as the rows of a table or the lines of an example, lies in the tree. */
export interface Fit {
  /** There are several where a type serves more than one table. */
  roots: KeyNode[];
  /** The segments that stand before the program's own, such as `tool.widget`. */
  wrapper: string[];
  matched: number;
  total: number;
}

const LONGEST_WRAPPER = 2;
const ROOTS_TRIED = 40;

/** The keys of a version, to place those of the docs, which often leave out the tables above them. */
export class KeyTree {
  readonly top: KeyNode = { name: '', key: '', parts: [], children: new Map(), settings: [] };
  readonly #byName = new Map<string, KeyNode[]>();
  readonly #fits = new WeakMap<object, Fit | undefined>();

  constructor(settings: Setting[]) {
    for (const setting of settings) {
      const [key, ...aliases] = namesOf(setting).filter((name) => kindOfName(name) === 'key');
      if (key === undefined) continue;
      const node = this.#grow(key);
      node.settings.push(setting);
      for (const alias of aliases.map((each) => this.#grow(each)).filter((each) => each !== node)) {
        alias.settings.push(setting);
        if (alias.children.size === 0) alias.children = node.children;
      }
    }
    for (const { at, like } of settings.flatMap(({ loops = [] }) => loops))
      this.#grow(at).children = this.#grow(like).children;
  }

  /** The keys that end in this name. */
  named(name: string): KeyNode[] {
    return this.#byName.get(folded(name)) ?? [];
  }

  walk(root: KeyNode, path: string[], start = 0): Walk {
    let [node, isNamed] = [root, false];
    for (let index = start; index < path.length; index++) {
      const name = folded(path[index] ?? '');
      const any = node.children.get(ANY);
      // Docs often write the keys of a list's items as though the list were one table.
      const named = name === ANY ? undefined : (node.children.get(name) ?? any?.children.get(name));
      const next = named ?? any ?? (name === ANY ? node : undefined);
      if (!next) return { node, isNamed, stuckAt: index };
      [node, isNamed] = [next, named !== undefined || (name === ANY && isNamed)];
    }
    return { node, isNamed };
  }

  /** Where the keys of a table, list or example lie. */
  fitOf(siblings: { path: string[] }[]): Fit | undefined {
    return remembered(this.#fits, siblings, () => this.fit(siblings.map(({ path }) => path)));
  }

  /** The table under which the most of these keys exist. */
  fit(keys: string[][]): Fit | undefined {
    const paths = [...new Map(keys.map((path) => [path.join('.'), path])).values()];
    const longest = paths.reduce((a, b) => (b.length > a.length ? b : a), []);
    let best: Fit | undefined;
    for (let length = 0; length <= LONGEST_WRAPPER && length < longest.length; length++) {
      const wrapper = longest.slice(0, length);
      // What the program has as a key is no wrapper, though the keys below it were not read.
      if (length > 0 && this.top.children.has(folded(wrapper[0] ?? ''))) break;
      const within = paths.filter((path) => path.length > length && isWithin(path, wrapper));
      const scores = this.#rootsFor(within.map((path) => path.slice(length))).map((root) => {
        const walks = within.map((path) => this.walk(root, path, length));
        const reached = walks.filter(({ stuckAt, node }) => stuckAt === undefined || isOpen(node));
        const matched = reached.filter(({ stuckAt, isNamed }) => stuckAt === undefined && isNamed).length;
        return { root, matched, total: matched + within.length - reached.length };
      });
      const matched = Math.max(0, ...scores.map((score) => score.matched));
      const winners = scores.filter((score) => score.matched === matched);
      const top = winners.filter(({ root }) => root === this.top);
      const roots = (top.length > 0 && length === 0 && longest.length > 1 ? top : winners).map(({ root }) => root);
      if (matched > (best?.matched ?? 0)) best = { roots, wrapper, matched, total: winners[0]?.total ?? 0 };
    }
    return best;
  }

  #rootsFor(paths: string[][]): KeyNode[] {
    const votes = new Map<KeyNode, number>();
    for (const first of new Set(paths.map((path) => path.find((segment) => segment !== ANY) ?? ''))) {
      for (const { parent = this.top } of this.named(first)) votes.set(parent, (votes.get(parent) ?? 0) + 1);
    }
    return [...votes]
      .sort(([a, x], [b, y]) => y - x || a.key.length - b.key.length)
      .slice(0, ROOTS_TRIED)
      .map(([root]) => root);
  }

  #grow(key: string): KeyNode {
    let node = this.top;
    for (const name of key.split('.').filter(Boolean)) {
      const parent = node;
      node = remembered(parent.children, folded(name), () => {
        const parts = name === ANY ? parent.parts : [...parent.parts, name.toLowerCase()];
        const child = { name, key: keyBelow(parent.key, name), parts, parent, children: new Map(), settings: [] };
        if (name !== ANY) append(this.#byName, folded(name), child);
        return child;
      });
    }
    return node;
  }
}

export function isWithin(path: string[], wrapper: string[]): boolean {
  return wrapper.every((segment, index) => path[index] === segment);
}

/** Whether keys that are not listed may still stand below it. */
export function isOpen({ children, settings }: KeyNode): boolean {
  return children.size === 0 || settings.some(({ opaque }) => opaque);
}

/** Whether enough of a group is found there to say that the group is about that table. */
export function isConvincing(fit: Fit | undefined): fit is Fit {
  return fit !== undefined && fit.matched >= 2 && fit.matched >= fit.total * 0.6;
}
