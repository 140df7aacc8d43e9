import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { orUnreadable, Unreadable, UsageError } from '../base/errors.js';
import { withoutCredentials } from '../base/secrets.js';
import { readUserFile } from '../base/user-file.js';
import { watchesNaming } from '../guide/assign.js';
import { guidesAt, guidesOf, saveGuide, shownPath } from '../guide/files.js';
import { itemsInGuide } from '../guide/mentions.js';
import { releaseNamed } from '../guide/names/written-for.js';
import { Catalog } from '../settings/catalog.js';
import { type Found, whatWasFound } from '../settings/found.js';
import type { AccessOptions } from '../upstream/access.js';
import { refOf } from '../upstream/docs/address.js';
import type { FoundDocs } from '../upstream/docs/found.js';
import { openUpstream } from '../upstream/upstream.js';
import { loadWatch, subjectFromFlags } from '../watch/load.js';
import { isCloneUrl, sameRepo } from '../watch/names.js';
import { parseWatch } from '../watch/parse.js';
import type { Overrides } from '../watch/watch.js';
import { bind, openGuides } from './draft/bind.js';
import { type Doubts, draftClaims, noDrafts } from './draft/draft.js';
import { existingYaml, writeNewFile } from './new-file.js';
import { type StarterClaim, starterClaims } from './starter-claims.js';
import { docsAddress, findBranch, findRelease, findRepo, standInRepo } from './survey.js';
import { type NewClaim, type NewWatch, watchText, withMore } from './watch-text.js';

export interface InitOptions extends AccessOptions {
  /** Where the watch goes; by default `watches/NAME.yml`. */
  file?: string;
  /** Guides whose issues and PRs are to be tracked, and from whose text claims are drafted. */
  from?: string[];
  /** Write a `rests-on` comment above each of their paragraphs that a claim was drafted from. */
  bind?: boolean;
}

/** What `init` gives, and `init --json` prints. */
export interface InitResult extends NewWatch, Doubts {
  file: string;
  /** The watch was there. `guides`, `track` and `drafted` are then what was added to it. */
  added: boolean;
  /** The claims that come from the project's manifest, where no guide is given. */
  claims: StarterClaim[];
  /** The claims that come from the guides. */
  drafted: NewClaim[];
  /** The docs that were detected, unless `docs` named them. */
  found?: FoundDocs;
  /** The settings that were detected, by reader. */
  foundSettings: Found[];
  /** The guides that got comments. */
  bound: string[];
  notices: string[];
}

export class WatchExists extends UsageError {
  constructor(readonly file: string) {
    super(`${file} exists, and was left as it is; name another file with --watch`);
  }
}

/** Writes a commented watch of the repository that `repo` or `git` names. It never overwrites a file, but adds
 * guides to a watch of the same project. */
export async function init(keys: Overrides, options: InitOptions = {}): Promise<InitResult> {
  if (!keys.repo && !keys.git) throw new UsageError('name the repository with --repo OWNER/NAME, or --git URL-OR-PATH');
  if (options.bind && !options.from?.length) throw new UsageError('--bind needs a guide; name it with --from');
  const upstream = openUpstream(subjectFromFlags(keys), options);
  const { subject } = upstream;
  const github = await findRepo(upstream);
  const repo = github ?? standInRepo(withoutCredentials(subject.git ?? ''));
  const file = options.file ?? join('watches', `${basename(repo).replace(/^\.+/, '')}.yml`);
  // Both spellings of the extension would share one snapshot.
  const taken = existingYaml(file);
  const existing = taken && options.from?.length ? await loadWatch(taken) : undefined;
  if (taken && !(existing && sameRepo(existing.repo, repo))) throw new WatchExists(taken);

  const typed = [...new Set(options.from)];
  const paths = (await Promise.all(typed.map((path) => guidesAt(resolve(path))))).flatMap((found, index) =>
    found.map((path) => (isAbsolute(typed[index] ?? '') ? path : shownPath(path, '.'))),
  );
  const mentioned = await Promise.all(paths.map(async (path) => itemsInGuide(await readUserFile(path), repo)));
  const { guides, notices } = await openGuides(paths, options.bind);
  const release = await findRelease({
    ...upstream,
    subject: { ...subject, release: existing?.release || subject.release },
  });
  if (existing && keys.release && keys.release !== release.name)
    notices.push(`the watch stays pinned to ${release.name}`);
  for (const guide of guides) {
    const { tag, notice } = await releaseNamed(guide, upstream.repository);
    if (notice) notices.push(notice);
    else if (tag && tag !== release.name && !keys.release && guide.projects.size === 0) {
      notices.push(
        `${guide.file} names ${tag}; if it is for that version, write "stilltrue: { ${repo}: ${tag} }" in its front matter`,
      );
    }
  }
  const fromWatch = (path: string): string => (isAbsolute(path) ? path : shownPath(path, dirname(file)) || '.');
  // A watch gets committed, so it holds no password.
  const location = (typed: string): string =>
    isCloneUrl(typed) || refOf(typed) ? withoutCredentials(typed) : fromWatch(typed);
  const tracker = subject.issues.from === 'file' ? fromWatch(keys.issues ?? '') : subject.issues.from;
  const found = await upstream.docs.found(release);
  const declared = await orUnreadable((await import('../settings/read-settings.js')).sourceCatalog(upstream, release));
  if (declared instanceof Unreadable) notices.push(declared.message);
  else notices.push(...declared.unread.flatMap(({ isLikely, cause }) => (isLikely ? cause : [])));
  const catalog = declared instanceof Unreadable ? new Catalog([], 'source') : declared.catalog;
  // A watch of guides holds nothing that they do not mention.
  const starters = paths.length > 0 ? [] : await starterClaims(upstream, release);
  const others = await watchesNaming(
    paths.map((path) => resolve(path)),
    dirname(file),
  );
  const drafts = await orUnreadable(
    draftClaims(
      guides,
      { upstream, version: release },
      existing?.claims ?? [],
      others.flatMap((each) => each.claims),
    ),
  );
  if (drafts instanceof Unreadable) notices.push(`no claim was drafted, since ${drafts.message}`);
  const { claims, facts, doubts } = drafts instanceof Unreadable ? noDrafts() : drafts;
  const listed = new Set(existing && (await guidesOf(existing)).paths);
  const watch: NewWatch = {
    repo,
    onGitHub: github !== undefined,
    git: keys.git && location(keys.git),
    release: release.name,
    branch: await findBranch(upstream),
    docs: found ? docsAddress(found) : keys.docs && location(keys.docs),
    settings: catalog.settings.length > 0 ? 'auto' : undefined,
    issues: keys.issues || !github ? tracker : undefined,
    track: [...new Set(mentioned.flat())]
      .filter((number) => !existing?.track.some((each) => each.number === number))
      .sort((a, b) => a - b),
    guides: typed
      .filter((path) => !listed.has(resolve(path)) && !existing?.guides.includes(fromWatch(path)))
      .map(fromWatch),
    claims: [...starters, ...claims],
  };
  const text = existing ? withMore(await readUserFile(existing.file), watch) : watchText(watch);
  // A watch that would not load is never written.
  parseWatch(text, file, {});
  await (existing ? saveGuide(existing.file, { file: existing.file, text }) : writeNewFile(file, text));
  const { bound, moved } = await bind(guides, options.bind ? facts : []);
  const foundSettings = whatWasFound(catalog.settings);
  return {
    file: taken ?? file,
    added: existing !== undefined,
    ...watch,
    claims: starters,
    found,
    foundSettings,
    drafted: claims,
    unresolved: doubts.unresolved.map(moved),
    differing: doubts.differing.map(moved),
    bound,
    notices,
  };
}
