import { orUnreadable, type Problem } from '../../base/errors.js';
import { once, remembered } from '../../base/once.js';
import type { TreeEntry } from '../git/blobs.js';
import type { Release } from '../git/releases.js';
import type { Repository } from '../git/repository.js';
import { familyOf, parseTag } from '../git/tag-name.js';
import { Texts } from '../source/texts.js';
import { type NotesFile, notesFile } from './files.js';
import type { NoteLine } from './notes.js';
import { type ReleasePart, sectionsOf, upgradeSections } from './sections.js';
import { type TitleReader, titleReader } from './titles.js';

/** A file's lines about one release, or about none. */
export interface NotesPassage {
  release?: string;
  /** The tags name a package, and the file lies outside it. Its versions may then be those of another. */
  isOutside: boolean;
  /** Made on demand, since most of a changelog is about other releases. */
  lines(): Omit<NoteLine, 'release'>[];
}

export interface OwnFolders {
  charts: string[];
  packages: string[];
  /** The tags are theirs alone, and not those of the whole repository too. */
  areAlone: boolean;
}

const README = /(?<=^|\/)README\.md$/i;
const CHART = /(?:^|\/)charts\//;

/** Reads the notes that a commit holds. */
export class NotesInGit {
  readonly problems: Problem[] = [];
  readonly #texts: Texts;
  readonly #sections = new Map<string, Promise<ReleasePart[]>>();

  constructor(
    private readonly repository: Repository,
    private readonly releases: Release[],
    /** The packages and charts that are released under these tags. */
    private readonly own: OwnFolders,
  ) {
    this.#texts = new Texts(repository.blobs);
  }

  /** `isWanted` picks among the files. */
  async at(commit: string, isWanted: (entry: TreeEntry) => boolean = () => true): Promise<NotesPassage[]> {
    const { names, readTitle, isPlain } = await this.#project();
    const { charts, packages, areAlone } = this.own;
    const folders = [...charts, ...packages];
    const files = [...(await this.repository.tree(commit)).values()].flatMap((entry) => {
      const { path } = entry;
      const folder = folders.find((each) => path.startsWith(each));
      const inside = folder === undefined ? undefined : notesFile(path.slice(folder.length), names);
      const isReadme = README.test(path) && charts.includes(path.replace(README, ''));
      // A Helm chart that is named for its program still has versions of its own.
      const elsewhere = (): NotesFile | undefined => (isPlain && CHART.test(path) ? undefined : notesFile(path, names));
      const file: NotesFile | undefined = isReadme ? { kind: 'guide' } : (inside ?? elsewhere());
      return file && isWanted(entry) ? { entry, file, isOutside: areAlone && folder === undefined } : [];
    });
    const passages = files.map(async ({ entry, file, isOutside }) => {
      const placed = (note: ReleasePart['lines'][number]): Omit<NoteLine, 'release'> => {
        return {
          ...note,
          kind: file.kind,
          file: entry.path,
          url: this.repository.fileUrl(commit, entry.path, note.line),
        };
      };
      const sections = await this.#read(entry, file, readTitle);
      return sections.map(({ release, lines }) => ({ release, isOutside, lines: () => lines.map(placed) }));
    });
    return (await Promise.all(passages)).flat();
  }

  #read(entry: TreeEntry, file: NotesFile, readTitle: TitleReader): Promise<ReleasePart[]> {
    return remembered(this.#sections, `${entry.id} ${entry.path}`, async () => {
      const text = await orUnreadable(this.#texts.of(entry));
      if (typeof text === 'string')
        return sectionsOf(README.test(entry.path) ? upgradeSections(text) : text, file, readTitle);
      this.problems.push(text.problem);
      return [];
    });
  }

  readonly #project = once(async () => {
    const releases = this.releases.map(({ name }) => name);
    const familiesOf = (tags: Iterable<string>): string[] => [
      ...new Set([...tags].flatMap((name) => parseTag(name)?.family || [])),
    ];
    const names = [familyOf(this.repository.project), ...familiesOf(releases)];
    const others = familiesOf((await this.repository.refs()).tags.keys());
    // A changelog is read at several commits, and nearly all of its titles are the same at each.
    const readTitle = once(titleReader(releases, names, others));
    return { names, isPlain: familiesOf(releases).length === 0, readTitle };
  });
}
