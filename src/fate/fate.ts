import { type Citation, namesOf, type Setting } from '../settings/setting.js';

/** Something that a user relies on. */
export interface Name {
  /** As it is typed: `net.proxy`, `--legacy`, `WIDGET_PROXY`, `server start` or `parseFile`. `*` is any entry of a map. */
  name: string;
  /** A `command` is the words of a subcommand, without the program. An `identifier` is one that a library exports. */
  kind: 'key' | 'flag' | 'variable' | 'command' | 'identifier';
  /** The words that a flag follows, where it matters which subcommand has it. */
  command?: string;
}

/** What became of a name between two versions. */
export type Fate =
  'same' | 'default' | 'removed' | 'ignored' | 'shape' | 'added' | 'required' | 'deprecated' | 'foreign' | 'unknown';

/** What one version does with a name. It is `refused` too where only a migration or a list of old names has it. */
export type Status = 'offered' | 'deprecated' | 'ignored' | 'refused' | 'absent' | 'unknown';

/** One thing that a witness says of a name at one version. A witness that does not have the name says nothing. */
export interface Testimony extends Citation {
  witness: 'declaration' | 'code' | 'image' | 'sample' | 'docs' | 'notes';
  /**
   * A `leftover` is a mention that only deals with the name's past, as in a migration. With `unread`, the witness
   * could not look at `path`, and with `hidden` no reader sees into the name's table. The quote then says why.
   */
  says: 'offered' | 'deprecated' | 'ignored' | 'refused' | 'leftover' | 'unread' | 'hidden';
  replacedBy?: string;
  /** The program stops with an error. A refusal without it only says that the name is gone. */
  stops?: boolean;
  /** How the code has it, the surest first: as a string, where it is defined, as any word, or spelt another way. */
  form?: 'string' | 'definition' | 'word' | 'respelt';
  /** How many parts of the name are left off its start, such as the tables above a key or a variable's prefix. */
  dropped?: number;
  /** The code has only the end of a key, but in a line, a block or a file that is named for its table. */
  isInTable?: boolean;
}

interface Weighed {
  replacedBy?: string;
  /** The witnesses that settle it, the best first. */
  witnesses: Testimony[];
  /** Why it is unknown, where it is. */
  reason?: string;
}

export interface NameStatus extends Weighed {
  status: Status;
}

export interface NameFate extends Weighed {
  fate: Fate;
  /** For `default` the two defaults, with null for none, and for `shape` what it took and what it takes. */
  before?: string | null;
  after?: string | null;
}

/** One way in which a setting differs between two versions, whoever runs them. */
export interface Difference {
  key: string;
  /** Every spelling that a user can type, and that it holds for. */
  names: string[];
  change: Exclude<Fate, 'same' | 'foreign' | 'unknown'> | 'documented';
  /** The default in plain form, with null for none or unknown. For `shape`, the type or the choices. */
  before: string | null;
  after: string | null;
  /** Why it cannot be told whether this change was made. */
  doubt?: string;
  /** The old and the new line of the source, where they show the change and no declaration does. */
  lines?: [string, string];
  /** The file that those lines stand in. */
  path?: string;
  /** A program may have one default for a key that is left out of its table, and another for when the table is. */
  only?: 'in-table' | 'without-table';
  /** The key that it had at FROM, which TO still accepts. */
  renamedFrom?: string;
  replacedBy?: string;
  /** TO knows the removed name, and stops with an error. */
  isRefused?: boolean;
  /** Its declaration at TO, or else at FROM. */
  setting?: Setting;
  /** Its declaration at FROM, where that is one of a pair, or one that its program alone has lost. */
  old?: Setting;
  url?: string;
}

/** A change to a name, under all the names of its setting where a reader knows one. */
export function differenceOf(name: string, change: Difference['change'], setting?: Setting): Difference {
  const names = setting ? namesOf(setting) : [name];
  return { key: setting?.key ?? name, names, change, before: null, after: null, setting };
}
