import { isAbsolute, resolve } from 'node:path';
import { UsageError } from '../base/errors.js';
import { append } from '../base/lists.js';
import { findWatches, loadWatch, subjectFromFlags } from '../watch/load.js';
import { projectName, STAND_IN_OWNER, sameRepo } from '../watch/names.js';
import type { Subject, Watch } from '../watch/watch.js';
import type { Fact } from './facts.js';
import { guidesAt, guidesOf, readGuide, shownPath } from './files.js';
import type { Guide } from './parse.js';

export const isWatch = (subject: Subject): subject is Watch => 'file' in subject;

export interface Assigned {
  /** By path. */
  guides: Map<string, Guide>;
  /** The paths of each project's guides. */
  paths: Map<Subject, string[]>;
  /** The watches of each guide. */
  watches: Map<string, Watch[]>;
  nameOf(path: string): string;
}

/** The version that a guide's front matter gives for a project. A local clone is known by its name alone. */
export function versionFor({ projects }: Guide, subject: Subject): string | undefined {
  const { repo, name } = subject;
  if (repo && !repo.startsWith(`${STAND_IN_OWNER}/`)) return [...projects].find(([each]) => sameRepo(each, repo))?.[1];
  return [...projects].find(([each]) => projectName(each) === name || (projects.size === 1 && !isWatch(subject)))?.[1];
}

/**
 * Gives each project its guides: those among `files` that are its own, or with no `files`, all that its watch names.
 * Unless `only` these projects are wanted, those that the guides name themselves are added.
 */
export async function assignGuides(
  subjects: Subject[],
  files: string[],
  folder: string,
  only: boolean,
): Promise<Assigned> {
  const watches = new Map<string, Watch[]>();
  for (const watch of subjects.filter(isWatch)) {
    const { paths, unmatched } = await guidesOf(watch);
    if (files.length === 0 && unmatched.length > 0) {
      throw new UsageError(`${watch.file}: guides: no file matches ${unmatched[0]}; paths start at the watch's folder`);
    }
    for (const path of paths) append(watches, path, watch);
  }
  if (files.length === 0 && !subjects.some(isWatch)) {
    throw new UsageError('name a guide or a folder of them, as in "stilltrue guide posts/ --repo OWNER/NAME"');
  }
  const nameOf = (path: string): string => (files.some(isAbsolute) ? path : shownPath(path, folder));
  const named = await Promise.all(files.map((file) => guidesAt(resolve(folder, file))));
  const assigned: Assigned = { guides: new Map(), paths: new Map(subjects.map((each) => [each, []])), watches, nameOf };
  const orphans: string[] = [];
  for (const path of files.length > 0 ? new Set(named.flat()) : watches.keys()) {
    const guide = await readGuide(path, nameOf(path));
    const known = (repo: string): boolean => [...assigned.paths.keys()].some((each) => sameRepo(each.repo ?? '', repo));
    for (const repo of only ? [] : guide.projects.keys()) {
      if (!known(repo)) assigned.paths.set(subjectFromFlags({ repo }), []);
    }
    const owners = new Set<Subject>(watches.get(path));
    for (const each of assigned.paths.keys()) if (versionFor(guide, each)) owners.add(each);
    const [first, second] = subjects;
    if (owners.size === 0 && first && !second) owners.add(first);
    if (owners.size === 0) orphans.push(guide.file);
    for (const owner of owners) assigned.paths.get(owner)?.push(path);
    assigned.guides.set(path, guide);
    watches.set(path, [...owners].filter(isWatch));
  }
  // In a folder of posts, most are about something else.
  if (orphans[0] && (subjects.length > 1 || assigned.paths.size === 0)) {
    throw new UsageError(
      subjects.length > 1
        ? `${orphans[0]}: no watch names it under guides; let one do so, or choose with --watch`
        : `${orphans[0]} names no project; give --repo OWNER/NAME, or write "stilltrue: { OWNER/NAME: auto }" in its front matter`,
    );
  }
  return assigned;
}

/** The watches in a folder that name any of these guides. One with a mistake is left to say so when it is run. */
export async function watchesNaming(paths: string[], folder: string): Promise<Watch[]> {
  const naming: Watch[] = [];
  for (const file of await findWatches(folder)) {
    const watch = await loadWatch(file).catch(() => undefined);
    if (watch && (await guidesOf(watch)).paths.some((path) => paths.includes(path))) naming.push(watch);
  }
  return naming;
}

/** Of a guide that several watches share, the facts and blocks that are this one's to judge. */
export interface Share {
  hasFact(fact: Fact): boolean;
  hasBlock(template: string): boolean;
}

/**
 * A fact is this watch's unless only another that names the guide knows it. A block that names no claim is the first
 * watch's. The others are those that lie beside it, whether or not they were asked for.
 */
export async function shareOf(watch: Watch, path: string, { bindings, blocks }: Guide): Promise<Share> {
  const beside = bindings.length + blocks.length > 0 ? await watchesNaming([path], watch.folder) : [];
  const all = beside.map((each) => (each.file === resolve(watch.file) ? watch : each));
  const knows = ({ claims, track }: Watch, fact: Fact): boolean =>
    'id' in fact ? claims.some(({ id }) => id === fact.id) : track.some(({ number }) => number === fact.number);
  const ownerOf = (template: string): Watch | undefined =>
    [watch, ...all].find(({ claims }) => claims.some(({ id }) => template.includes(`claims.${id}.`))) ?? all[0];
  return {
    hasFact: (fact) => knows(watch, fact) || !all.some((other) => knows(other, fact)),
    hasBlock: (template) => !all.includes(watch) || ownerOf(template) === watch,
  };
}
