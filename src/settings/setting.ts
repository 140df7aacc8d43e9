/** Where a setting is declared or documented. */
export interface Citation {
  quote: string;
  url?: string;
  /** A file of the repository, or a docs page. */
  path: string;
  line?: number;
}

export type Default =
  /** `value` is in plain form. */
  | { kind: 'value'; value: string; citation?: Citation }
  /** Leaving the setting out leaves it unset, or is an error. A table of further settings has none either. */
  | { kind: 'none' }
  | { kind: 'unknown'; reason: string };

/** What every settings reader gives. A table of further settings is a setting too. */
export interface Setting {
  /** The full dotted key, with `*` for any entry of a map or item of a list: `agents.*.model`. */
  key: string;
  /** The key as the docs spell it, where that differs: `agents.<alias>.model`. */
  spelled?: string;
  /** Other full keys that are accepted for it. */
  aliases?: string[];
  /** What holds when the key is left out of its table. */
  default: Default;
  /** What holds when the whole table is left out, where the source shows that to be something else. */
  withoutTable?: Default;
  description?: string;
  /** The reader could not see below this key, so a key under it that is not listed may still exist. */
  opaque?: boolean;
  loops?: Loop[];
  citation: Citation;
}

/** A type that holds itself: the keys below `at` are those that are listed below `like`. */
export interface Loop {
  at: string;
  like: string;
}

/** The segment of a key that stands for any entry of a map or item of a list. */
export const ANY = '*';

/** A key as `Setting.key` has it: `a.<alias>.b`, `a.{name}.b`, `a[].b` and `[[a]].b` are all `a.*.b`. */
export function plainKey(spelled: string): string {
  return unbracketed(spelled.trim())
    .replace(/\[[^\]]*\]/g, `.${ANY}`)
    .split('.')
    .filter((segment) => segment !== '')
    .map((segment) => (/^(<.*>|\{.*\})$/.test(segment) ? ANY : segment))
    .join('.');
}

/** TOML's `[a]` is `a`, and its `[[a]]` is `a[]`. */
export function unbracketed(key: string): string {
  return key.replace(/^\[\[([^\]]+)\]\]/, '$1[]').replace(/^\[([^\]]+)\]/, '$1');
}

/** The tables above a key, outermost first. */
export function ownersOf(key: string): string[] {
  return [...key.matchAll(/\./g)].map(({ index }) => key.slice(0, index));
}
