import { posix } from 'node:path';
import { orUnreadable, TooLarge, Unreadable } from '../base/errors.js';
import { inMiB } from '../base/limits.js';
import type { File } from '../code/declaration.js';
import { Evaluator } from '../code/evaluator/evaluator.js';
import { programOf } from '../code/languages.js';
import type { Task } from '../upstream/source/task.js';
import { CODE_READERS } from './libraries/libraries.js';
import { mergeSettings } from './merge.js';
import type { Project, Selection } from './project.js';
import type { Setting } from './setting.js';
import { rowsObserver } from './shapes/call.js';
import type { CodeReader, Context } from './shapes/library.js';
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
}

/** About so much of a program gets parsed, which decides whether it is worth another thread. */
const SHARE_PARSED = 0.05;

/** A declaration is parsed only when another refers to it, so the whole program is one task. */
export const CODE_SETTINGS: Task<Sources, Read> = { name: 'code-settings', run: settingsIn };

/** The settings that the code of one language declares. */
export async function readCode(reader: string, project: Project): Promise<Setting[]> {
  const { all, files, root, glob } = project;
  const opened = await Promise.all(all.map((file) => orUnreadable(project.text(file))));
  const texts = all.flatMap((file, index): Sources['texts'] => {
    const text = opened[index] ?? '';
    return text instanceof Unreadable ? (project.passOver(file, text) ?? []) : [[file.path, text]];
  });
  const chars = texts.reduce((sum, [, text]) => sum + text.length, 0) * SHARE_PARSED;
  const sources = { reader, texts, paths: files.map(({ path }) => path), root, glob };
  const { settings, unread } = await project.run(CODE_SETTINGS, sources, chars);
  for (const [path, cause, isLikely] of unread) {
    for (const file of all.filter((each) => each.path === path))
      project.passOver(file, new TooLarge('source', cause), isLikely);
  }
  return settings;
}

async function settingsIn({ reader: name, texts, paths, root, glob }: Sources): Promise<Read> {
  const reader = CODE_READERS[name] as CodeReader;
  const { language, libraries, maxChars = 0 } = reader;
  const passed = texts.flatMap(([path, text]) => passedOver(path, text, reader));
  const generated = new Set(passed.map(([path]) => path));
  const written = texts.filter(([path]) => !generated.has(path));
  const program = await programOf(language, reader.shipped?.(written) ?? written, reader.maxChars);
  const watching = libraries.filter((each) => each.call ?? each.term ?? each.choice ?? each.store ?? each.marked);
  const evaluator = new Evaluator(program, { ...reader, observers: [...watching, rowsObserver(libraries)] });
  const isAsked = new Set(paths);
  const files = program.files.filter((file) => isAsked.has(file.path) && (glob !== undefined || !isProbe(file)));
  const context: Context = {
    reader,
    evaluator,
    files,
    isNamed: glob !== undefined,
    root,
    glob,
    options: [],
    fallbacks: [],
  };
  Object.assign(context, survey(libraries, context));
  const of = (some: typeof libraries): Setting[] =>
    mergeSettings(
      some.map((library) => {
        const own = context.options.filter((each) => each.library === library);
        return (library.settings ?? settingsOf)(own, context).map((each) => ({ ...each, reader: library.name }));
      }),
    );
  const rooted = root && !reader.settings ? of(libraries.filter(({ takesRoot }) => takesRoot)) : [];
  const settings = reader.settings?.(context) ?? (rooted.length > 0 ? rooted : of(libraries));
  const causes = {
    large: overLimit(maxChars),
    deep: 'nests too deeply to read',
  };
  const unread = [...program.unread].map(([path, why]): [string, string] => [
    path,
    `${path} ${causes[why as keyof typeof causes]}`,
  ]);
  return { settings, unread: [...unread, ...passed] };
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
