import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { messageOf, UsageError } from '../base/errors.js';
import { withoutCredentials } from '../base/secrets.js';
import { readUserFile } from '../base/user-file.js';
import { shownPath } from '../guide/files.js';
import { itemsInGuide } from '../guide/mentions.js';
import type { AccessOptions } from '../upstream/access.js';
import { refOf } from '../upstream/docs/address.js';
import type { FoundDocs } from '../upstream/docs/found.js';
import { openUpstream } from '../upstream/upstream.js';
import { subjectFromFlags } from '../watch/load.js';
import { isCloneUrl } from '../watch/names.js';
import { parseWatch } from '../watch/parse.js';
import type { Overrides } from '../watch/watch.js';
import { starterClaims } from './starter-claims.js';
import { docsAddress, findBranch, findRelease, findRepo, standInRepo } from './survey.js';
import { type Draft, watchText } from './watch-text.js';

export interface InitOptions extends AccessOptions {
  /** Where the watch goes; by default `watches/NAME.yml`. */
  file?: string;
  /** Guides whose issues and PRs are to be tracked. */
  from?: string[];
}

/** What `init` gives, and `init --json` prints. */
export interface InitResult extends Draft {
  file: string;
  /** The docs that were detected, unless `docs` named them. */
  found?: FoundDocs;
}

export class WatchExists extends UsageError {
  constructor(readonly file: string) {
    super(`${file} exists, and was left as it is; name another file with --watch`);
  }
}

/** Writes a commented watch of the repository that `repo` or `git` names. It never overwrites a file. */
export async function init(keys: Overrides, options: InitOptions = {}): Promise<InitResult> {
  if (!keys.repo && !keys.git) throw new UsageError('name the repository with --repo OWNER/NAME, or --git URL-OR-PATH');
  const upstream = openUpstream(subjectFromFlags(keys), options);
  const { subject } = upstream;
  const github = await findRepo(upstream);
  const repo = github ?? standInRepo(withoutCredentials(subject.git ?? ''));
  const file = options.file ?? join('watches', `${basename(repo).replace(/^\.+/, '')}.yml`);
  // Both spellings of the extension would share one snapshot.
  const taken = [file, file.replace(/\.yml$/, '.yaml')].find((path) => existsSync(path));
  if (taken) throw new WatchExists(taken);

  const guides = [...new Set(options.from)];
  const mentioned = await Promise.all(guides.map(async (path) => itemsInGuide(await readUserFile(path), repo)));
  const release = await findRelease(upstream);
  const fromWatch = (path: string): string => (isAbsolute(path) ? path : shownPath(path, dirname(file)) || '.');
  // A watch gets committed, so it holds no password.
  const location = (typed: string): string =>
    isCloneUrl(typed) || refOf(typed) ? withoutCredentials(typed) : fromWatch(typed);
  const tracker = subject.issues.from === 'file' ? fromWatch(keys.issues ?? '') : subject.issues.from;
  const found = await upstream.docs.found(release);
  const draft: Draft = {
    repo,
    onGitHub: github !== undefined,
    git: keys.git && location(keys.git),
    release: release.name,
    branch: await findBranch(upstream),
    docs: found ? docsAddress(found) : keys.docs && location(keys.docs),
    issues: keys.issues || !github ? tracker : undefined,
    track: [...new Set(mentioned.flat())].sort((a, b) => a - b),
    guides: guides.map(fromWatch),
    claims: await starterClaims(upstream, release),
  };
  const text = watchText(draft);
  parseWatch(text, file, {});
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text, { flag: 'wx' });
  } catch (error) {
    throw new UsageError(`${file} cannot be written: ${messageOf(error)}`);
  }
  return { file, ...draft, found };
}
