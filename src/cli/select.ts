import { resolve } from 'node:path';
import { UsageError } from '../base/errors.js';
import { createAccess } from '../upstream/access.js';
import { findWatches, loadWatch, subjectFromFlags } from '../watch/load.js';
import { sameRepo } from '../watch/names.js';
import type { Subject, Watch } from '../watch/watch.js';
import type { CommonFlags } from './flags.js';

export async function watchFiles({ watch }: CommonFlags): Promise<string[]> {
  return watch ? [...new Map(watch.map((file) => [resolve(file), file])).values()] : findWatches();
}

/** Loads every watch before any is run, so that a mistake in one stops the command with nothing written. */
export async function selectWatches(flags: CommonFlags): Promise<Watch[]> {
  const files = await watchFiles(flags);
  if (files.length === 0) {
    throw new UsageError(
      'there is no watch in watches/*.yml; name one with --watch, or write one with "stilltrue init --repo OWNER/NAME"',
    );
  }
  const watches = new Map<string, Watch>();
  for (const file of files) {
    const watch = await loadWatch(file, flags, createAccess({ cache: flags.cache }).cache);
    const twin = watches.get(watch.name.toLowerCase());
    if (twin) throw new UsageError(`${twin.file} and ${file} would share snapshots/${watch.name}; rename one`);
    watches.set(watch.name.toLowerCase(), watch);
  }
  return [...watches.values()];
}

/** For commands that need no watch file: the watches, or else the subject that `--repo` or `--git` names. */
export async function selectSubjects(flags: CommonFlags): Promise<Subject[]> {
  if (flags.watch) return selectWatches(flags);
  const files = await findWatches();
  if (!flags.repo && !flags.git) {
    if (files.length > 0) return selectWatches(flags);
    throw new UsageError(
      'there is no watch in watches/*.yml; name one with --watch, or a repository with --repo or --git',
    );
  }
  // The watches that happen to lie here say nothing about another repository.
  const named = subjectFromFlags(flags);
  const asWritten = await Promise.all(files.map((file) => loadWatch(file, { ...flags, repo: undefined })));
  const watch = asWritten.filter(({ repo }) => !flags.repo || sameRepo(repo, named.repo ?? '')).map(({ file }) => file);
  return watch.length > 0 ? selectWatches({ ...flags, watch }) : [named];
}
