import { posix } from 'node:path';
import { orUnreadable, TooLarge, Unreadable } from '../base/errors.js';
import { inMiB } from '../base/limits.js';
import { firstOfEach, groupBy } from '../base/lists.js';
import type { File } from '../code/declaration.js';
import { Evaluator } from '../code/evaluator/evaluator.js';
import { programOf } from '../code/languages.js';
import type { Program } from '../code/program.js';
import type { TreeEntry } from '../upstream/git/blobs.js';
import type { Task } from '../upstream/source/task.js';
import { CODE_READERS } from './libraries/libraries.js';
import { mergeSettings } from './merge.js';
import type { Idle, Project, Selection } from './project.js';
import type { Setting } from './setting.js';
import { rowsObserver } from './shapes/call.js';
import type { CodeReader, Context, Library } from './shapes/library.js';
import { settingsOf } from './shapes/options.js';
import { survey } from './shapes/survey.js';
import { NAMED_FOR_SETTINGS } from './unread.js';

interface Sources extends Pick<Selection, 'root' | 'glob'> {
  /** Its name among `CODE_READERS`. */
  reader: string;
  texts: [path: string, text: string][];
  /** The files to look for declarations in. */
  paths: string[];
}

interface Read {
  settings: Setting[];
  /** The files that were needed and passed over, each with the cause. */
  unread: [path: string, cause: string, isLikely?: boolean][];
  idle?: Idle;
}

/** About so much of a program gets parsed, which decides whether it is worth another thread. */
const SHARE_PARSED = { detected: 0.05, named: 0.2 };

/** A declaration is parsed only when another refers to it, so the whole program is one task. */
export const CODE_SETTINGS: Task<Sources, Read> = { name: 'code-settings', run: settingsIn };

/** The settings that the code of one language declares. */
export async function readCode(reader: string, project: Project): Promise<Setting[]> {
  const { all, files, root, glob } = project;
  const texts = await textsReached(project, CODE_READERS[reader] as CodeReader);
  const chars = texts.reduce((sum, [, text]) => sum + text.length, 0) * SHARE_PARSED[glob ? 'named' : 'detected'];
  const sources = { reader, texts, paths: files.map(({ path }) => path), root, glob };
  const { settings, unread, idle } = await project.run(CODE_SETTINGS, sources, chars);
  project.idle = idle;
  for (const [path, cause, isLikely] of unread) {
    for (const file of all.filter((each) => each.path === path))
      project.passOver(file, new TooLarge('source', cause), isLikely);
  }
  return settings;
}

/** The texts of the packages that have the files to look in, and of those that these lead to. */
async function textsReached(project: Project, { packages }: CodeReader): Promise<Sources['texts']> {
  const packageOf = ({ path }: TreeEntry): string => packages?.of(path) ?? '';
  const left = groupBy(project.all, packageOf);
  const texts: Sources['texts'] = [];
  const open = async (file: TreeEntry): Promise<Sources['texts']> => {
    const text = await orUnreadable(project.text(file));
    return text instanceof Unreadable ? (project.passOver(file, text) ?? []) : [[file.path, text]];
  };
  for (let names = project.files.map(packageOf); names.length > 0; ) {
    const files = [...new Set(names)].flatMap((name) => left.get(name) ?? []);
    for (const name of names) left.delete(name);
    const opened = (await Promise.all(files.map(open))).flat();
    for (const each of opened) texts.push(each);
    names = packages && left.size > 0 ? opened.flatMap(([, text]) => packages.namedIn(text)) : [];
  }
  return texts;
}

async function settingsIn({ reader: name, texts, paths, root, glob }: Sources): Promise<Read> {
  const reader = CODE_READERS[name] as CodeReader;
  const { language, libraries, maxChars = 0 } = reader;
  const passed = texts.flatMap(([path, text]) => passedOver(path, text, reader));
  const generated = new Set(passed.map(([path]) => path));
  const written = texts.filter(([path]) => !generated.has(path));
  const program = await programOf(language, reader.shipped?.(written) ?? written, reader.maxChars);
  const isAsked = new Set(paths);
  const isNamed = glob !== undefined;
  const files = program.files.filter((file) => isAsked.has(file.path) && (isNamed || !isProbe(file)));
  const watching = libraries.filter((each) => each.call ?? each.term ?? each.choice ?? each.store ?? each.marked);
  const read = (some: Library[]): Setting[] => {
    const evaluator = new Evaluator(program, { ...reader, observers: [...watching, rowsObserver(libraries)] });
    const context: Context = { reader, evaluator, files, isNamed, root, glob, options: [] };
    context.options = survey(some, context);
    const settingsBy = (library: Library): Setting[] => {
      const own = context.options.filter((each) => each.library === library);
      return (library.settings ?? settingsOf)(own, context).map((each) => ({ ...each, reader: library.name }));
    };
    return reader.settings?.(context) ?? mergeSettings(some.map(settingsBy));
  };
  const rooted = root && !reader.settings ? read(libraries.filter(({ takesRoot }) => takesRoot)) : [];
  const settings = rooted.length > 0 ? rooted : read(libraries);
  const unread = [...program.unread].map(([path, why]): [string, string] => [
    path,
    `${path} ${why === 'large' ? overLimit(maxChars) : 'nests too deeply to read'}`,
  ]);
  return { settings, unread: [...unread, ...passed], idle: idleIn(program, reader) };
}

/** A reader that chooses among the texts before it makes a program has looked at them all. */
function idleIn({ files, sought }: Program, reader: CodeReader): Idle | undefined {
  if (reader.shipped || reader.packages || reader.maxWrittenChars) return undefined;
  // A file that gains too long a line is passed over, which the result must tell.
  const signs = reader.maxLineChars ? [...sought, new RegExp(`^[^\\n]{${reader.maxLineChars + 1}}`, 'm')] : [...sought];
  return {
    paths: files.flatMap(({ path, isRead }) => (isRead ? [] : path)),
    signs: firstOfEach(signs, String).map(({ source, flags }) => [source, flags]),
  };
}

function passedOver(path: string, text: string, { maxLineChars, maxWrittenChars }: CodeReader): Read['unread'] {
  if (maxWrittenChars && text.length > maxWrittenChars)
    return [[path, `${path} ${overLimit(maxWrittenChars)}`, NAMED_FOR_SETTINGS.test(posix.basename(path))]];
  const isLong = ({ length }: string): boolean => length > (maxLineChars ?? length);
  return isLong(text) && text.split('\n').some(isLong)
    ? [[path, `${path} has a line that is too long to read`, false]]
    : [];
}

function overLimit(chars: number): string {
  return `is over the limit of ${inMiB(chars)} for a file that declares settings`;
}

/** A health check that nothing else uses is a program of its own. It only guesses at the settings of the real one. */
function isProbe(file: File): boolean {
  if (!/(^|\/)health[-_]?(check|probe)(\/main)?\.\w+$/i.test(file.path)) return false;
  const isImported = ({ text }: File): boolean =>
    /^\s*(import|from|use|mod|pub mod|.*\brequire\().*health[-_]?(check|probe)|^\s+(\w+ )?".*\/health[-_]?(check|probe)"$/im.test(
      text,
    );
  const hasMain = /^(func|fn|async fn) main\(/m.test(file.text);
  return (
    hasMain ||
    (file.language.runsInOrder === true && !file.program.files.some((other) => other !== file && isImported(other)))
  );
}
