import { orUnreadable, Unreadable } from '../../base/errors.js';
import { findPhrase } from '../../base/text-search.js';
import type { TreeEntry } from '../git/blobs.js';
import type { SourceFile } from './files.js';
import { languageOf } from './languages.js';
import { phraseQuery, spellingsOf } from './queries/text.js';
import type { Found, Source } from './source.js';
import type { Part } from './view.js';

/** A constant, or a function that returns a literal. */
export interface Constant {
  name: string;
  owner?: string;
  /** In plain form. */
  value: string;
  path: string;
  line: number;
  quote: string;
}

/** With any `failures`, what was not found may still be there. */
export interface Survey<T> {
  found: T;
  failures: Unreadable[];
}

/** Enough to keep git calls few, and few enough to keep a large repository out of memory. */
const FILES_AT_ONCE = 200;

/** The literal constants in the code of these files. Files that no parser reads are passed over. */
export async function literalConstants(
  source: Source,
  commit: string,
  entries: TreeEntry[],
): Promise<Survey<Constant[]>> {
  const found: Constant[] = [];
  const code = entries.filter(({ path }) => languageOf(path)?.testPaths.test(path) === false);
  const failures = await eachFile(source, commit, code, async (file) => {
    const { path, language } = file;
    const declared = language ? (await source.files.outline(file, language)).declared : [];
    const constants = declared.flatMap(({ name, owner, value, line, quote = name, inTest }) =>
      value === undefined || inTest ? [] : { name, owner, value, path, line, quote },
    );
    if (constants.length > 0 && !(await source.tests.isTest(commit, path))) found.push(...constants);
  });
  return { found, failures };
}

/** The first place where each phrase stands in `part` of these files. Only a file that has a phrase is parsed. */
export async function findPhrases(
  source: Source,
  commit: string,
  entries: TreeEntry[],
  phrases: string[],
  part: Exclude<Part, 'comments'> = 'code',
): Promise<Survey<Map<string, Found>>> {
  const found = new Map<string, Found>();
  const sought = [...new Set(phrases)].map((phrase) => {
    const words = phrase.match(/\w+/g) ?? [];
    return {
      phrase,
      longest: words.reduce((a, b) => (b.length > a.length ? b : a), ''),
      spellings: spellingsOf(phrase),
    };
  });
  const failures = await eachFile(source, commit, phrases.length > 0 ? entries : [], async (file) => {
    const continuation = file.language?.continuation;
    const text = continuation ? file.text.replace(continuation, '') : file.text;
    for (const { phrase, longest, spellings } of sought) {
      if (found.has(phrase) || !text.includes(longest)) continue;
      if (!spellings.some((spelling) => findPhrase(text, spelling).length > 0)) continue;
      const search = await source.search(commit, [file], phraseQuery(phrase));
      const match = search.found.find((each) => each.part === part || !file.language);
      if (match) found.set(phrase, match);
      else if (search.failures[0]) throw search.failures[0];
    }
  });
  return { found, failures };
}

/** Visits files in order, and gives what went wrong. */
async function eachFile(
  source: Source,
  commit: string,
  entries: TreeEntry[],
  visit: (file: SourceFile) => Promise<void>,
): Promise<Unreadable[]> {
  await source.prefetch(commit, entries);
  const failures: Unreadable[] = [];
  for (let start = 0; start < entries.length; start += FILES_AT_ONCE) {
    const batch = entries.slice(start, start + FILES_AT_ONCE);
    for (const file of await Promise.all(batch.map((entry) => orUnreadable(source.files.open(entry))))) {
      const failure = file instanceof Unreadable ? file : await orUnreadable(visit(file));
      if (failure) failures.push(failure);
    }
  }
  return failures;
}
