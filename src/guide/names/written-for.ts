import { stat } from 'node:fs/promises';
import { dirname, relative, sep } from 'node:path';
import { orUnreadable, Unreadable, UsageError } from '../../base/errors.js';
import { once } from '../../base/once.js';
import { escapeRegExp } from '../../base/text-search.js';
import { rootOf } from '../../deployment/files.js';
import type { Repository } from '../../upstream/git/repository.js';
import { runGit } from '../../upstream/git/run-git.js';
import { tagsFor } from '../../upstream/git/tag-match.js';
import { compareTags, parseTag } from '../../upstream/git/tag-name.js';
import { namedVersion, type Version } from '../../upstream/git/versions.js';
import type { Guide } from '../parse.js';

export interface WrittenFor {
  version: Version;
  /** How that is known, to end the sentence "The guide is for v1.2.0, …". */
  because: string;
  /** What the writer should know about it. */
  notice?: string;
}

const NUMBER = String.raw`\d+(?:\.\d+)+(?!\.?\d)`;

/** The versions that a guide gives for a project: beside its name, or else with a `v` and all three numbers. */
function versionsNamed(text: string, project: string): string[] {
  const beside = new RegExp(
    String.raw`(?<![\w-])${escapeRegExp(project)}(?:[*_\x60"]*(?: version| release|[ @:=~^>"-]*)|/releases/(?:tag|download)/) ?(v?${NUMBER}|v\d+\b)`,
    'gi',
  );
  const named = [...text.matchAll(beside)].map(([, version = '']) => version);
  return named.length > 0 ? named : (text.match(/(?<![\w./:@-])v\d+\.\d+\.\d+(?!\.?\d)/g) ?? []);
}

/** The newest release that a guide names, and what to say if it names one that the clone does not have yet. */
export async function releaseNamed(guide: Guide, repository: Repository): Promise<{ tag?: string; notice?: string }> {
  const names = (await repository.releases()).map(({ name }) => name);
  const latest = names.at(-1) ?? '';
  const named = [...new Set(versionsNamed(guide.text, repository.project))];
  const tags = named.flatMap((each) => tagsFor(each, names, repository.project));
  const [major = 0] = parseTag(latest)?.numbers ?? [];
  const ahead = named.find((each) => {
    const isNear = (parseTag(each)?.numbers[0] ?? 0) <= major + 1;
    return (
      isNear &&
      tagsFor(each, names, repository.project).length === 0 &&
      (compareTags(`v${each.replace(/^v/i, '')}`, `v${latest.replace(/^\D+/, '')}`) ?? 0) > 0
    );
  });
  const notice = ahead && `${guide.file} is about ${ahead}, but the newest release in the clone is ${latest}`;
  return { tag: ahead ? latest : names.findLast((name) => tags.includes(name)), notice };
}

/** Works out the version that each guide was written for. */
export class Dating {
  constructor(private readonly repository: Repository) {}

  /** `typed` is what the front matter, `--release` or the watch gives, and `source` says which. */
  async of(guide: Guide, path: string, typed: string | undefined, source: string): Promise<WrittenFor> {
    const { repository } = this;
    if (typed && typed !== 'auto')
      return { version: await namedVersion(repository, typed), because: `as ${source} says` };
    const { tag, notice } = await releaseNamed(guide, repository);
    if (tag)
      return {
        version: await namedVersion(repository, tag),
        because: notice ? 'the newest in the clone' : 'which it names',
        notice,
      };
    const { day, what } = await this.#dayOf(guide, path);
    const [releases, days] = [await repository.releases(), await this.#releaseDays()];
    const release = releases.findLast(({ name }) => (days.get(name) ?? '') <= day) ?? releases[0];
    if (!release) throw new UsageError('the repository has no release tag; name a version with --release');
    return { version: { ...release, roles: [] }, because: `the newest on ${day}, ${what}` };
  }

  async #dayOf({ file, date }: Guide, path: string): Promise<{ day: string; what: string }> {
    const root = this.#rootOf(dirname(path));
    const { days, isShallow } = await this.#history(root, relative(root, path).split(sep).slice(0, -1)[0] ?? '.');
    const committed = isShallow ? undefined : days.get(relative(root, path).replaceAll(sep, '/'));
    if (committed) return { day: committed, what: 'the day of its last commit' };
    if (date) return { day: date, what: 'the date in its front matter' };
    if (isShallow) {
      throw new Unreadable(
        'guide',
        `the checkout has no history, so the age of ${file} is unknown; fetch all of it, or name a version with --release`,
      );
    }
    return { day: (await stat(path)).mtime.toISOString().slice(0, 10), what: 'the day when it was saved' };
  }

  readonly #rootOf = once((folder: string) => rootOf(`${folder}/guide`));

  /** The day of the last commit of each file below a folder, from one walk. What is no repository has none. */
  readonly #history = once(
    async (root: string, folder: string): Promise<{ days: Map<string, string>; isShallow: boolean }> => {
      const ask = async (...args: string[]): Promise<string> =>
        (await runGit(root, args, { accept: [128] })).output.toString();
      const log = await orUnreadable(ask('log', '--format=%x01%cs', '--name-only', '--no-renames', '--', folder));
      const commits = log instanceof Unreadable ? [] : log.split('\x01').reverse();
      const days = new Map(
        commits.flatMap((commit) =>
          commit
            .split('\n')
            .slice(1)
            .map((path) => [path, commit.slice(0, 10)] as const),
        ),
      );
      return {
        days,
        isShallow: days.size > 0 && (await ask('rev-parse', '--is-shallow-repository')).trim() === 'true',
      };
    },
  );

  readonly #releaseDays = once(async (): Promise<Map<string, string>> => {
    const listing = await this.repository.git([
      'for-each-ref',
      '--format=%(creatordate:short) %(refname:strip=2)',
      'refs/tags',
    ]);
    return new Map(listing.split('\n').map((line) => [line.slice(11), line.slice(0, 10)]));
  });
}
