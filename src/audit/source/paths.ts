import { posix } from 'node:path';
import ignore from 'ignore';
import { groupBy } from '../../base/lists.js';
import { nearest } from '../../base/words.js';
import type { Side } from '../../prose/sentences.js';
import type { Audited } from '../audited.js';

/** What is known of a path that is not there. */
export interface Absence {
  /** The last commit that deleted a file at or below it. */
  commit?: string;
  /** The one file of the same name in another folder, or else the one whose path is a letter off. */
  namesake?: string;
  /** The namesake, if it is surely the file that is meant: the commit that removed the path made it, or the path never was. */
  meant?: string;
  against: Side;
}

/** The files and folders of a version. */
export class Paths {
  readonly #all: Set<string>;
  readonly #byName: Map<string, string[]>;

  static async of(audited: Audited): Promise<Paths> {
    const { repository } = audited.upstream;
    const { commit } = audited.version;
    // The patterns of a deeper file win, as they do in git.
    const ignored = (await audited.textsOf('**/.gitignore'))
      .map(({ path, text }) => ({
        folder: path.slice(0, -'.gitignore'.length),
        patterns: ignore({ ignorecase: false }).add(text),
      }))
      .sort((a, b) => b.folder.length - a.folder.length);
    return new Paths(audited, await repository.tree(commit), await repository.links(commit), ignored);
  }

  private constructor(
    private readonly audited: Audited,
    private readonly files: Map<string, unknown>,
    private readonly links: Map<string, unknown>,
    private readonly ignored: { folder: string; patterns: ignore.Ignore }[],
  ) {
    this.#all = new Set([...files.keys(), ...links.keys()].flatMap(withFolders));
    this.#byName = groupBy([...this.#all], (path) => posix.basename(path));
  }

  has(path: string): boolean {
    return this.#all.has(path);
  }

  /** Whether it is not there, in any folder, and cannot be made by a build or lie behind a link or in a submodule. */
  lacks(path: string): boolean {
    return (
      !this.#byName.get(posix.basename(path))?.some((each) => `/${each}`.endsWith(`/${path}`)) &&
      !withFolders(path).some((each) => this.links.has(each)) &&
      // The docs do not say whether a path is a file or a folder.
      ![path, `${path}/`].some((each) => this.#isIgnored(each))
    );
  }

  /** `what` is the word for it, such as `page`. */
  async absenceOf(path: string, what: string): Promise<Absence> {
    const { history } = this.audited;
    const commit = await history.deletionOf(path);
    const alike = this.#byName.get(posix.basename(path))?.filter((each) => this.files.has(each)) ?? [];
    const [only, other] = alike.length > 1 ? alike.filter((each) => nearest(path, [each], 1)) : alike;
    const namesake = other ? undefined : only;
    const isMeant =
      /^[\w./-]+$/.test(namesake ?? '') &&
      !/(^|\/)(index|readme)\.\w+$/i.test(path) &&
      (!commit || (await history.changesOf(commit)).some((each) => each.path === namesake && !each.before));
    const against = this.audited.citeAbsence(`no such ${what}`, commit, namesake);
    return { commit, namesake, meant: isMeant ? namesake : undefined, against };
  }

  #isIgnored(path: string): boolean {
    const answers = this.ignored
      .filter(({ folder }) => path.startsWith(folder) && ignore.isPathValid(path.slice(folder.length)))
      .map(({ folder, patterns }) => patterns.test(path.slice(folder.length)));
    return answers.find(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
  }
}

function withFolders(path: string): string[] {
  return [...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index)), path];
}
