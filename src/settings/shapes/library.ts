import type { Declaration, File, Site } from '../../code/declaration.js';
import type { Evaluator, Options } from '../../code/evaluator/evaluator.js';
import type { Language } from '../../code/language.js';
import type { Texts } from '../../code/program.js';
import type { Observer } from '../../code/run.js';
import type { Call, Finding, Value } from '../../code/values.js';
import type { Setting, Trace, ValueType } from '../setting.js';

/** What an argument, a property or a method of a builder says of a setting. */
export type Role =
  /** A name without dashes. Several of them are a flag's other names, or the parts of a key. */
  | 'name'
  /** Flags as a user types them, such as `-p, --port <number>`. Other words are passed over. */
  | 'flags'
  | 'variable'
  | 'default'
  | 'help'
  | 'type'
  | 'choices'
  | 'deprecated'
  /** Where the value is stored. */
  | 'target'
  /** An object whose properties count as named arguments. */
  | 'options'
  /** The flags and subcommands of a command, or a function that declares them. */
  | 'holds'
  | '_';

/** One function of a library, or one of its structs where that is written out. */
export interface Row {
  /**
   * A `table` is a section, which the keys that are asked of it stand below. A `group` declares nothing itself: it adds
   * to the command that it is called on, or is only noted for the library's `settings`.
   */
  declares: 'flag' | 'variable' | 'key' | 'table' | 'command' | 'group';
  /** The name of the function. Reading an item or a member, as in `env['A']` and `env.A`, is a call of `[]`. */
  call?: RegExp;
  /** The function with what stands before it, through imports where they tell: `os.environ.get`, `process.env[]`. */
  path?: RegExp;
  /** The arguments by position. The last may end in `...`, and then takes the rest. */
  takes?: (Role | `${Role}...`)[];
  /** The arguments by name. */
  keys?: Record<string, Role>;
  /** The methods of the builder that it gives. */
  chain?: Record<string, Role>;
  /** It looks the setting up, and gives the default that it is given, or else this. */
  reads?: Value;
  /** The type of the setting. `name` takes it from the name of the function, as in `IntVar`. */
  type?: ValueType | 'name';
  /** What holds for each of its settings. */
  facts?: Partial<Option>;
  /** Its key is known only where it is asked of a known table. */
  needsTable?: boolean;

  // Hooks, for what the rest cannot say.

  accepts?(call: Call): boolean;
  /** The settings of a call that declares many. */
  each?(call: Call): Option[] | undefined;
  /** Sees each method of the builder that `chain` does not list. */
  step?(option: Option, call: Call): void;
  /** Amends a setting once all its calls have been seen. */
  finish?(option: Option): void;
}

/** One way of declaring settings in one language. It may also watch the walk through the code, as any observer does. */
export interface Library extends Observer {
  /** Users see it as what found a setting. */
  name: string;
  /** Picks the declarations to parse by their text. Each call of its rows must match. */
  signs?: RegExp;
  /** What the text of a file has if it uses the library. */
  mention?: RegExp;
  /** The packages that its functions come from. Without this, its rows go by their names alone. */
  from?: RegExp;
  /**
   * With `from`, it also takes the methods of an object whose package is not known: in each file that has its `mention`,
   * or anywhere in a program that has it, since programs often hide a library behind an interface of their own.
   */
  guesses?: 'file' | 'program';
  rows?: Row[];
  /** Code that is not seen may give a default, so a setting that shows none has an unknown one. */
  isOpen?: boolean;
  /** A watch can name one of its types as the `root` of the config. */
  takesRoot?: boolean;
  /** Its calls count in any file, also where a watch names others. */
  searchesAll?: boolean;
  /** Narrows what `signs` picks. */
  picks?(declaration: Declaration, context: Context): boolean;
  /** Whether a command that stands below no other is the program itself, and no subcommand. */
  isProgram?(command: Command, hasChildren: boolean): boolean;
  /** Its settings, where they are more or other than what its rows found. */
  settings?(options: Option[], context: Context): Setting[];
}

/** The libraries of one language, in order of precedence. */
export interface CodeReader extends Omit<Options, 'observers'> {
  language: Language;
  libraries: Library[];
  /** A larger file is passed over, and named as unread. */
  maxChars?: number;
  /** A file with a longer line was written by a program. It matters only if another version declares settings there. */
  maxLineChars?: number;
  /** So was a larger file, unless it is named for settings. Either way it is named as unread. */
  maxWrittenChars?: number;
  /** Leaves out the files that only their text shows to be no part of the program. */
  shipped?(texts: Required<Texts[number]>[]): Texts;
  /** The package of a file, and those that a text may use. Where a watch names files, the others are not opened. */
  packages?: { of(path: string): string; namedIn(text: string): string[] };
  /** Tells which program has each flag, in a repository of several. */
  programs?(flags: Option[]): (flag: Option) => string | undefined;
  /** Puts the libraries' settings together, where merging them by name is not enough. */
  settings?(context: Context): Setting[];
}

export interface Command {
  name?: string;
  site?: Site;
}

/** What one place in the code says of a flag, a variable, a key or a command. */
export interface Option extends Finding, Partial<Omit<Setting, 'key' | 'aliases' | 'citation' | 'command' | 'reader'>> {
  library?: Library;
  row?: Row;
  /** All its named arguments, and the first argument of each method. */
  said?: Map<string, Value>;
  /** The variables that set it too. */
  variables?: string[];
  /** The command that its own `command` stands below. */
  parent?: Command;
  /** The subcommands below its command take it too. */
  isInherited?: boolean;
  /** Its main name could not be worked out. */
  isNameless?: boolean;
}

/** One program, as its libraries see it. */
export interface Context {
  reader: CodeReader;
  evaluator: Evaluator;
  /** The files to look for declarations in. */
  files: File[];
  /** Whether the watch named them, so that a library need not doubt that they hold settings. */
  isNamed: boolean;
  /** The watch's `root`: the type that the whole config is read into. */
  root?: string;
  /** The watch's `files`. */
  glob?: string;
  /** What the rows of all libraries found. */
  options: Option[];
  /** The code behind an unknown default, where the value alone does not show all of that. */
  trace?(option: Option): Trace;
}

/** The files whose paths pass the test, or all of those that the watch names. */
export function likely({ files, isNamed }: Context, test: (path: string) => boolean): File[] {
  return isNamed ? files : files.filter(({ path }) => test(path));
}

/** Gives one role to several names, with spaces between them. */
export function keysFor(role: Role, names: string): Record<string, Role> {
  return Object.fromEntries(names.split(' ').map((name) => [name, role]));
}

/** The settings that a value was read from, or that it declares. */
export function optionsOf(value: Value | undefined): Option[] {
  return value?.findings ?? [];
}
