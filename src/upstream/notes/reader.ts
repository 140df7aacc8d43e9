import { distinctProblems, orUnreadable, type Problem, Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import { chartsAt, type Manifest, packageOf } from '../git/packages.js';
import type { Release } from '../git/releases.js';
import type { Repository } from '../git/repository.js';
import { compareTags } from '../git/tag-name.js';
import { branchVersion, namedVersion, namesFor, releasesLike, type Version } from '../git/versions.js';
import { accessToApiOf } from '../gitea.js';
import { NotesInGit, type NotesPassage, type OwnFolders } from './in-git.js';
import type { NoteLine, ReleaseNotes } from './notes.js';
import { rangeOf } from './range.js';

/** How many tags are opened in vain, one after the other, for notes that only a release's own tag has. */
const MAX_MISSES = 3;

interface NotesInRange {
  releases: Release[];
  lines: NoteLine[];
  ofProgram: NoteLine[];
  problems: Problem[];
}

export class NotesReader {
  constructor(
    private readonly subject: Subject,
    private readonly repository: Repository,
    private readonly access: Access,
  ) {}

  async between(from: Version | undefined, to: Version): Promise<ReleaseNotes> {
    const read = await orUnreadable(this.#keptFromGit(from, to));
    if (read instanceof Unreadable) return { lines: [], sources: [], missing: [to.name], problems: [read.problem] };
    const lacking = untold(read.releases, read.lines).map(({ name }) => name);
    const online = await orUnreadable(this.#fromGitHub(lacking));
    const own = online instanceof Unreadable ? read.lines : read.lines.concat(online);
    const lines = own.concat(read.ofProgram);
    return {
      lines,
      sources: [...new Set(lines.map(({ file }) => file ?? "GitHub's releases"))],
      missing: untold(read.releases, own).map(({ name }) => name),
      problems: distinctProblems(read.problems.concat(online instanceof Unreadable ? online.problem : [])),
    };
  }

  /** The notes of a chart's program may come from GitHub, so only those of a whole repository are kept. */
  async #keptFromGit(from: Version | undefined, to: Version): Promise<NotesInRange> {
    const { repository, access } = this;
    if (!from || (await packageOf(repository, to))) return this.#fromGit(from, to);
    const branch = await orUnreadable(branchVersion(repository));
    const tags = [[...(await repository.refs()).tags], await releasesLike(repository, to.name)];
    const key = [from, to, branch, tags, repository.project, repository.url('')];
    const kept = access.cache.get<NotesInRange>('notes', key);
    const read = kept ?? (await this.#fromGit(from, to));
    if (!kept && read.problems.length === 0) access.cache.set('notes', key, read);
    return read;
  }

  async #fromGit(from: Version | undefined, to: Version): Promise<NotesInRange> {
    const all = await releasesLike(this.repository, to.name);
    const own = await this.#ownFolders(to);
    const inGit = new NotesInGit(this.repository, all, own);
    const { releases, includes } = await rangeOf(this.repository, all, to, from);
    const isOfChart = own.areAlone && own.charts.length > 0;
    const program = from && isOfChart ? await this.#ofProgram(from, to) : undefined;
    const fresh = async (passages: NotesPassage[]): Promise<NotesPassage[]> =>
      from ? this.#writtenSince(inGit, passages, from) : [];
    const asOfEnd = async (passages: NotesPassage[]): Promise<NoteLine[]> =>
      (await fresh(passages)).flatMap(({ lines }) => lines().map((line) => ({ ...line, release: to.name })));
    // A changelog outside a package may be another's, whose old releases have the same numbers.
    const versioned = async (passages: NotesPassage[]): Promise<NoteLine[]> => {
      const inRange = passages.filter(({ release }) => release && includes(release));
      const outside = inRange.filter(({ isOutside }) => isOutside && !program);
      return linesOf([...inRange.filter(({ isOutside }) => !isOutside), ...(from ? await fresh(outside) : outside)]);
    };

    const atEnd = await inGit.at(to.commit);
    // Text that names no version, as under "Unreleased", is about the range if it was written in it.
    const loose = atEnd.filter(({ release, isOutside }) => !release && !(isOutside && isOfChart));
    let lines = (await versioned(atEnd)).concat(await asOfEnd(loose));
    const others = atEnd.filter(({ release, isOutside }) => isOfChart && isOutside && !(release && includes(release)));
    const ofProgram = program?.lines ?? (await asOfEnd(others));

    // Notes are often written after the tag, or kept only on the release's own branch.
    const add = async (commit: string): Promise<boolean> => {
      const told = new Set(lines.map(({ release, kind }) => `${kind} ${release}`));
      const more = (await versioned(await inGit.at(commit))).filter(
        ({ release, kind }) => !told.has(`${kind} ${release}`),
      );
      lines = lines.concat(more);
      return more.length > 0;
    };
    const branch = await orUnreadable(branchVersion(this.repository));
    if (!(branch instanceof Unreadable)) await add(branch.commit);
    let misses = 0;
    for (const { name, commit } of untold(releases, lines).toReversed()) {
      if (misses === MAX_MISSES) break;
      if (untold([{ name, commit }], lines).length > 0) misses = (await add(commit)) ? 0 : misses + 1;
    }
    return { releases, lines, ofProgram, problems: [...inGit.problems, ...(program?.problems ?? [])] };
  }

  /** A chart that has the version of the repository's tag is released under that tag too. */
  async #ownFolders(version: Version): Promise<OwnFolders> {
    const named = await packageOf(this.repository, version);
    const folders = (manifests: Manifest[]): string[] => manifests.map(({ folder }) => folder);
    if (named?.kind === 'package') return { charts: [], packages: folders(named.own), areAlone: true };
    if (named) return { charts: folders(named.own), packages: [], areAlone: true };
    const charts = await chartsAt(this.repository, version.commit);
    const alike = charts.filter((chart) => compareTags(chart.version, version.name) === 0);
    return { charts: folders(alike), packages: [], areAlone: false };
  }

  /** The notes of the program that a chart runs, where the repository has tags for both its versions. */
  async #ofProgram(from: Version, to: Version): Promise<ReleaseNotes | undefined> {
    const programAt = async (version: Version): Promise<Version | undefined> => {
      const named = await packageOf(this.repository, version);
      const appVersion = named?.kind === 'chart' ? named.own[0]?.appVersion : undefined;
      const [name] = appVersion ? await namesFor(this.repository, appVersion) : [];
      const found = name ? await namedVersion(this.repository, name) : undefined;
      return found && (await packageOf(this.repository, found))?.kind !== 'chart' ? found : undefined;
    };
    const [start, end] = [await programAt(from), await programAt(to)];
    if (!start || !end) return undefined;
    return start.name === end.name ? { lines: [], sources: [], missing: [], problems: [] } : this.between(start, end);
  }

  /** The lines of the passages that were written since a version. */
  async #writtenSince(inGit: NotesInGit, passages: NotesPassage[], from: Version): Promise<NotesPassage[]> {
    const files = new Set(passages.map(({ lines }) => lines()[0]?.file));
    const before = await inGit.at(from.commit, ({ path }) => files.has(path));
    // A guide is kept current by changing the versions in its steps, which makes no new step.
    const idOf = ({ file, text }: FileLine): string => `${file} ${text.replace(/\d+(\.\d+)+(-\d+)?/g, '')}`;
    const old = new Set(before.flatMap(({ lines }) => lines().map(idOf)));
    const isNew = (line: FileLine): boolean => !old.has(idOf(line));
    return passages.map((passage) => ({ ...passage, lines: () => inContext(passage.lines(), isNew) }));
  }

  async #fromGitHub(wanted: string[]): Promise<NoteLine[]> {
    const { repo, issues } = this.subject;
    if (wanted.length === 0 || !repo || issues.from !== 'github' || this.access.offline) return [];
    return (await this.#github(repo))(wanted);
  }

  readonly #github = once(async (repo: string) =>
    (await import('./on-github.js')).githubNotes(repo, accessToApiOf(this.subject, this.access)),
  );
}

type FileLine = Omit<NoteLine, 'release'>;

/** The lines that are wanted, with the headings above them and the fences of code, which say what they are. */
function inContext(lines: FileLine[], isWanted: (line: FileLine) => boolean): FileLine[] {
  if (!lines.some(isWanted)) return [];
  /** A heading of a lower level than this stands above a line that is kept. */
  let level = 0;
  const kept = lines.toReversed().filter((line) => {
    const isKept = isWanted(line) || (line.level ?? level) < level;
    if (isKept) level = line.level ?? Number.POSITIVE_INFINITY;
    return isKept || line.text.startsWith('```');
  });
  return kept.reverse();
}

function linesOf(passages: NotesPassage[]): NoteLine[] {
  return passages.flatMap(({ release, lines }) => (release ? lines().map((line) => ({ ...line, release })) : []));
}

function untold(releases: Release[], lines: NoteLine[]): Release[] {
  const told = new Set(lines.filter(({ kind }) => kind === 'changelog').map(({ release }) => release));
  return releases.filter(({ name }) => !told.has(name));
}
