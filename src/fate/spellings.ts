import { append } from '../base/lists.js';
import { remembered } from '../base/once.js';
import { folded } from '../code/names.js';
import { NameSearch } from '../code/search.js';
import { ANY, kindOfName } from '../settings/setting.js';
import type { Name, Testimony } from './fate.js';
import type { Mention } from './testimony.js';

/** One way in which a text may have a name. */
export interface Spelling {
  text: string;
  /** How many parts are left off its start. */
  dropped: number;
  /** The last of those, folded. */
  table?: string;
}

/** So many words of a variable may be a prefix, or the tables above its key. */
const MOST_DROPPED = 4;

/** Whether a name is one word, which prose and code have for many reasons. */
export function isOrdinaryWord(name: string): boolean {
  return /^-*([A-Z]?[a-z]+|[A-Z]+)\d*$/.test(name);
}

/**
 * What to search for, the whole name first. Code often has only the end of a key, and a program that maps variables
 * onto keys never writes a variable out. `project` is the name of the project, which such variables start with.
 */
function spellingsOf({ name, kind }: Name, project: string): Spelling[] {
  const ends = (parts: string[], separator: string): Spelling[] =>
    parts.map((_, dropped) => ({
      text: parts.slice(dropped).join(separator),
      dropped,
      table: kind === 'key' ? folded(parts[dropped - 1] ?? '') : undefined,
    }));
  if (kind === 'command') return [{ text: name.split(' ').at(-1) ?? '', dropped: 0 }];
  if (kind === 'variable') {
    const words = name.split(/_+/);
    const isOwn = folded(project.replaceAll('.', ''))
      .toUpperCase()
      .includes(words[0] || '?');
    const shorter = ends(words, '_').slice(1, isOwn ? MOST_DROPPED + 1 : 3);
    return [{ text: name, dropped: 0 }, ...shorter.filter(({ text }) => isOwn || text.includes('_'))];
  }
  const parts = name.replace(/^-+/, '').split('.');
  const negated = kind === 'flag' && name.startsWith('--no-') ? [{ text: name.slice(5), dropped: 1 }] : [];
  return [
    ...ends(
      parts.filter((part) => part !== ANY),
      '.',
    ),
    ...negated,
  ];
}

/** Go takes one dash or two, and several libraries take `--no-` before any switch. */
export function spellingsOfFlag(flag: string): string[] {
  const bare = flag.replace(/^--?/, '');
  return [`--${bare}`, `-${bare}`, `--${bare.replace(/^no-/, '')}`];
}

/** A setting's name, with the kind that it looks like. */
export function nameOf(name: string): Name {
  const kind = kindOfName(name);
  return { name, kind: kind === 'short flag' ? 'flag' : kind };
}

/** The end of a key, which is all that code may have of it. */
export function lastWord(name: string): string {
  return name.split('.').findLast((part) => part !== ANY) ?? name;
}

/** One spelling, and what was said of it. Names that end alike share one. */
export interface Sought {
  name: Name;
  spelling: Spelling;
  /** The tables that stand just above it in those names, folded. */
  tables: Set<string>;
  said: (Testimony & { tables?: string[] })[];
}

/** Many names that are searched for at once, each in all its spellings. */
export class Names {
  readonly #search: NameSearch;
  readonly #byText = new Map<string, Sought[]>();
  readonly #ofEachName: [Sought, Spelling][][];

  constructor(names: Name[], project: string) {
    const all = new Map<string, Sought>();
    this.#ofEachName = names.map((name) =>
      spellingsOf(name, project).map((spelling) => {
        const id = `${name.kind} ${spelling.text} ${spelling.dropped > 0 || name.name}`;
        const sought = remembered(all, id, (): Sought => ({ name, spelling, tables: new Set(), said: [] }));
        if (spelling.table) sought.tables.add(spelling.table);
        return [sought, spelling];
      }),
    );
    for (const sought of all.values()) append(this.#byText, sought.spelling.text, sought);
    this.#search = new NameSearch(this.#byText.keys());
  }

  *mentionsIn(path: string, text: string): Generator<[Sought, Mention]> {
    const hits = this.#search.in(text);
    const lines = hits.length > 0 ? text.split('\n') : [];
    for (const { name: spelt, row, start, end } of hits) {
      for (const sought of this.#byText.get(spelt) ?? []) {
        const { name, spelling } = sought;
        yield [sought, { name, spelling, path, lines, line: lines[row] ?? '', row, start, end }];
      }
    }
  }

  /** What was said of each name, in their order. */
  said(): Testimony[][] {
    return this.#ofEachName.map((all) =>
      all.flatMap(([{ said }, { dropped, table = '' }]) =>
        said.map(({ tables, ...each }) => ({ ...each, dropped, ...(tables?.includes(table) && { isInTable: true }) })),
      ),
    );
  }
}
