import { orUnreadable, TooLarge, Unreadable } from '../../base/errors.js';
import { once, remembered } from '../../base/once.js';
import { clip } from '../../base/words.js';
import { folded } from '../../code/names.js';
import { isCode } from '../../code/paths.js';
import type { TreeEntry } from '../../upstream/git/blobs.js';
import { inBatches } from '../../upstream/source/in-batches.js';
import type { Upstream } from '../../upstream/upstream.js';
import { blocksAround } from '../blocks.js';
import type { Name, Testimony } from '../fate.js';
import { isOrdinaryWord, Names, type Sought } from '../spellings.js';
import type { Mention, TextWitness } from '../testimony.js';
import { code } from './code.js';
import { docs, image, sample } from './described.js';

/** The first that reads a path has it. */
const WITNESSES = [image, sample, code, docs];

/** A common word has thousands of mentions, and a few of each sort say as much. */
const MOST = { string: 100, definition: 30, word: 10, respelt: 5 };
/** After so many mentions of an ordinary word, only those in quotes are looked at. */
const MOST_LOOKED_AT = 300;

/** Both versions have nearly the same paths, and each is asked about several times. */
export const witnessOf = once((path: string): TextWitness | undefined => WITNESSES.find((each) => each.reads(path)));

const FOR_SETTINGS = /conf|setting|option|default|const|param|flags|args|(^|[/_.-])env|prefs|properties/i;

/** Whether a file's name, or its folder's, says that it holds settings. */
export function isForSettings(path: string): boolean {
  return FOR_SETTINGS.test(path.split('/').slice(-2).join('/'));
}

/** Many files as a key of the cache. One text is far quicker to digest than a list of objects. */
export const listed = (files: TreeEntry[]): string => files.map(({ id, path }) => id + path).join('\0');

interface Searched {
  /** For each name, what the files say of it. */
  said: Testimony[][];
  unread: Unread[];
}

export interface Unread extends Testimony {
  /** It may well hold any name. A file that is too large is generated, and so holds none that is new. */
  isSource: boolean;
}

/** A clone with a limit on the size of files lacks a few generated ones. More than that leaves too much unseen. */
const MOST_UNREAD = 0.02;

/** Those of the unread files in which any name may be, where a version has `total` files. */
export function mayHoldNames(unread: Unread[], total: number): Unread[] {
  const source = unread.filter(({ isSource }) => isSource);
  return source.filter(({ path }) => source.length > total * MOST_UNREAD || !path || isForSettings(path));
}

/** What these files say of each name. The cache gets lines of the files, and only a digest of the names. */
export async function searchFiles(upstream: Upstream, list: Name[], files: TreeEntry[]): Promise<Searched> {
  if (list.length === 0 || files.length === 0) return { said: [], unread: [] };
  const { project } = upstream.repository;
  return upstream.access.cache.memo('testimony', [project, list, listed(files)], async () => {
    const [names, hear, unread] = [new Names(list, project), hearing(), [] as Unread[]];
    const note = ({ name }: TextWitness, path: string, { message }: Unreadable, isSource: boolean): void => {
      unread.push({ witness: name, says: 'unread', path, quote: message, isSource });
    };
    const read = async (): Promise<void> => {
      for await (const [{ path }, text] of inBatches(upstream, files, 'shipped')) {
        const witness = witnessOf(path) ?? code;
        if (typeof text !== 'string') note(witness, path, text, isCode(path) && !(text instanceof TooLarge));
        else if (!text.includes('\0')) for (const each of names.mentionsIn(path, text)) hear(witness, ...each);
      }
    };
    const failure = await orUnreadable(read());
    if (failure instanceof Unreadable) note(code, '', failure, true);
    return { said: names.said(), unread };
  });
}

/** Gives a function that asks a witness about one mention, and keeps the answer unless there are many like it. */
function hearing(): (witness: TextWitness, sought: Sought, mention: Mention) => void {
  const counts = new Map<Sought, Record<string, number>>();
  return (witness, sought, mention) => {
    const { line, lines, start, path, row, spelling } = mention;
    const count = remembered(counts, sought, (): Record<string, number> => ({}));
    const more = (sort: string): number => {
      count[sort] = (count[sort] ?? 0) + 1;
      return count[sort];
    };
    if (more(witness.name) > MOST_LOOKED_AT && !/["'`-]/.test(line.charAt(start - 1)) && isOrdinaryWord(spelling.text))
      return;
    const said = witness.testify(mention);
    if (!said) return;
    const isFirm = sought.tables.size > 0 && (said.form === 'string' || said.form === 'definition');
    const around = isFirm && folded([path, line, ...blocksAround(lines, row)].join(' '));
    const tables = around ? [...sought.tables].filter((table) => around.includes(table)) : undefined;
    // Help texts that have a name must not crowd out the one line that reads it as a member.
    const isMember = mention.name.kind === 'identifier' && line[start - 1] === '.';
    if (more(`${witness.name} ${said.says} ${said.form} ${isMember} ${tables}`) > MOST[said.form ?? 'word']) return;
    // A slice of a string would keep the whole file in memory.
    const quote = structuredClone(clip(line.trim()));
    sought.said.push({ witness: witness.name, ...said, path, line: row + 1, quote, tables });
  };
}
