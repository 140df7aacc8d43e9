import { distinctProblems, orUnreadable, type Problem, Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import { readScheme } from '../git/read-scheme.js';
import type { Release } from '../git/releases.js';
import type { Repository } from '../git/repository.js';
import { sameFamily } from '../git/tag-name.js';
import { branchVersion, type Version } from '../git/versions.js';
import { NotesInGit, type NotesPassage } from './in-git.js';
import type { NoteLine, ReleaseNotes } from './note.js';
import { rangeOf } from './range.js';

/** How many tags are opened in vain, one after the other, for notes that only a release's own tag has. */
const MAX_MISSES = 3;

export class NotesReader {
  constructor(
    private readonly subject: Subject,
    private readonly repository: Repository,
    private readonly access: Access,
  ) {}

  async between(from: Version | undefined, to: Version): Promise<ReleaseNotes> {
    const read = await orUnreadable(this.#fromGit(from, to));
    if (read instanceof Unreadable) return { lines: [], sources: [], missing: [to.name], problems: [read.problem] };
    const lacking = untold(read.releases, read.lines).map(({ name }) => name);
    const online = await orUnreadable(this.#fromGitHub(lacking));
    const lines = online instanceof Unreadable ? read.lines : read.lines.concat(online);
    return {
      lines,
      sources: [...new Set(lines.map(({ file }) => file ?? "GitHub's releases"))],
      missing: untold(read.releases, lines).map(({ name }) => name),
      problems: distinctProblems(read.problems.concat(online instanceof Unreadable ? online.problem : [])),
    };
  }

  async #fromGit(
    from: Version | undefined,
    to: Version,
  ): Promise<{ releases: Release[]; lines: NoteLine[]; problems: Problem[] }> {
    const all = await this.#releasesLike(to);
    const inGit = new NotesInGit(this.repository, all);
    const { releases, includes } = await rangeOf(this.repository, all, from, to);
    const atEnd = await inGit.at(to.commit);
    let lines = linesOf(atEnd, includes).concat(from ? await this.#unversioned(inGit, atEnd, from, to) : []);

    // Notes are often written after the tag, or kept only on the release's own branch.
    const add = async (commit: string): Promise<boolean> => {
      const told = new Set(lines.map(({ release, kind }) => `${kind} ${release}`));
      const passages = await inGit.at(commit);
      const fresh = linesOf(passages, includes).filter(({ release, kind }) => !told.has(`${kind} ${release}`));
      lines = lines.concat(fresh);
      return fresh.length > 0;
    };
    const branch = await orUnreadable(branchVersion(this.repository));
    if (!(branch instanceof Unreadable)) await add(branch.commit);
    let misses = 0;
    for (const { name, commit } of untold(releases, lines).toReversed()) {
      if (misses === MAX_MISSES) break;
      if (untold([{ name, commit }], lines).length > 0) misses = (await add(commit)) ? 0 : misses + 1;
    }
    return { releases, lines, problems: inGit.problems };
  }

  /** TO may be a tag of another package than the pin's, and then the notes are that package's. */
  async #releasesLike({ name }: Version): Promise<Release[]> {
    const [releases, { tags }] = await Promise.all([this.repository.releases(), this.repository.refs()]);
    if (!tags.has(name) || releases.some((each) => sameFamily(each.name, name))) return releases;
    return (await readScheme(this.repository, { ...this.subject, release: name, tags: undefined }, this.access.cache))
      .releases;
  }

  /** Text that names no version, as under "Unreleased", is about the range if it was written in it. */
  async #unversioned(inGit: NotesInGit, atEnd: NotesPassage[], from: Version, to: Version): Promise<NoteLine[]> {
    const loose = atEnd.filter(({ release }) => !release).flatMap(({ lines }) => lines());
    const files = new Set(loose.map(({ file }) => file));
    const before = await inGit.at(from.commit, ({ path }) => files.has(path));
    const old = new Set(before.flatMap(({ lines }) => lines().map(({ file, text }) => `${file} ${text}`)));
    return loose.filter(({ file, text }) => !old.has(`${file} ${text}`)).map((line) => ({ ...line, release: to.name }));
  }

  async #fromGitHub(wanted: string[]): Promise<NoteLine[]> {
    const { repo, issues } = this.subject;
    if (wanted.length === 0 || !repo || issues.from !== 'github' || this.access.offline) return [];
    return (await this.#github(repo))(wanted);
  }

  readonly #github = once(async (repo: string) => (await import('./on-github.js')).githubNotes(repo, this.access));
}

function linesOf(passages: NotesPassage[], includes: (release: string) => boolean): NoteLine[] {
  return passages.flatMap(({ release, lines }) =>
    release && includes(release) ? lines().map((line) => ({ ...line, release })) : [],
  );
}

function untold(releases: Release[], lines: NoteLine[]): Release[] {
  const told = new Set(lines.filter(({ kind }) => kind === 'changelog').map(({ release }) => release));
  return releases.filter(({ name }) => !told.has(name));
}
