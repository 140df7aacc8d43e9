import { posix } from 'node:path';
import { LIMITS } from '../../base/limits.js';
import { remembered } from '../../base/once.js';
import { kindOfPath } from '../../code/paths.js';
import { childrenOf, isTable } from '../../formats/data/entries.js';
import { documentsIn } from '../../formats/data/formats.js';
import type { TreeEntry } from './blobs.js';
import { GENERIC } from './releases.js';
import type { Repository } from './repository.js';
import { withoutChartWords } from './tag-match.js';
import { familyOf, parseTag } from './tag-name.js';
import type { Version } from './versions.js';

/** What the manifest in a folder says. */
export interface Manifest {
  /** It ends with a slash, or is empty for the top. */
  folder: string;
  name: string;
  version: string;
  /** Of a chart: the version of the program that it runs. */
  appVersion?: string;
  /** The names of what it depends on. */
  needs: string[];
}

/** The chart or package that a tag names, in a repository that releases more than that. */
export interface Package {
  kind: 'chart' | 'package';
  /** Those that the tag names. A tag such as `helm-chart-1.2.0` may name several. */
  own: Manifest[];
  /** Whether a file counts for the tag: it is the package's own, or belongs to one that it depends on. */
  holds(path: string): boolean;
}

const CHART_FILE = /(?:^|\/)Chart\.(?:[\w.]+\.)?ya?ml$/;
const PACKAGE_FILE = /(?:^|\/)(?:package\.json|Cargo\.toml|pyproject\.toml|go\.mod)$/;

const known = new WeakMap<Repository, Map<string, Promise<Package | undefined>>>();

/** Undefined for a branch, and for a tag of the whole repository. */
export function packageOf(
  repository: Repository,
  version: Pick<Version, 'name' | 'commit'>,
): Promise<Package | undefined> {
  const results = remembered(known, repository, () => new Map());
  return remembered(results, version.name, () => findPackage(repository, version));
}

async function findPackage(
  repository: Repository,
  { name, commit }: Pick<Version, 'name' | 'commit'>,
): Promise<Package | undefined> {
  const { tags } = await repository.refs();
  const tag = parseTag(name);
  if (!tag || !tags.has(name) || GENERIC.test(tag.family)) return undefined;
  const { family } = tag;
  const number = name.slice(tag.prefix.length);
  const isOfProject = family === familyOf(repository.project);

  const charts = await chartsAt(repository, commit);
  const bare = withoutChartWords(family);
  const named = [family, bare]
    .map((each) => charts.filter((chart) => isNamed(chart, each)))
    .find(({ length }) => length);
  const likely = named ?? (bare !== family && (!bare || bare === familyOf(repository.project)) ? charts : []);
  const exact = likely.filter(({ version }) => version.replace(/^v/, '') === number);
  // A program and its chart often have one name. Then the tag is the chart's only if the version is the chart's alone.
  const isOfChart = bare !== family || exact.some(({ appVersion }) => appVersion?.replace(/^v/, '') !== number);
  const packages = isOfChart && likely.length > 0 ? [] : await manifestsAt(repository, commit, PACKAGE_FILE);
  const own = packages.filter((each) => isNamed(each, family));
  if (likely.length > 0 && (isOfChart || (!isOfProject && own.length === 0))) {
    const own = exact.length > 0 ? exact : likely;
    const folders = withNeeded(own, charts).map(({ folder }) => folder);
    return { kind: 'chart', own, holds: (path) => folders.some((folder) => path.startsWith(folder)) };
  }
  if (own.length === 0) return undefined;

  // What has no tags of its own is released with whatever uses it.
  const families = new Set([...tags.keys()].map((each) => parseTag(each)?.family ?? ''));
  const counted = withNeeded(own, packages);
  const isReleased = (each: Manifest): boolean => namesOf(each).some((name) => name && families.has(name));
  const released = [...counted, ...[...packages, ...charts].filter((each) => each.folder && isReleased(each))];
  released.sort((a, b) => b.folder.length - a.folder.length);
  const holds = (path: string): boolean => {
    const owner = released.find(({ folder }) => path.startsWith(folder));
    return !owner || counted.includes(owner);
  };
  return { kind: 'package', own, holds };
}

/** The Helm charts of a commit, or of one of its folders. */
export function chartsAt(repository: Repository, commit: string, folder?: string): Promise<Manifest[]> {
  return manifestsAt(repository, commit, CHART_FILE, folder);
}

async function manifestsAt(
  repository: Repository,
  commit: string,
  paths: RegExp,
  folder?: string,
): Promise<Manifest[]> {
  const files = [...(await repository.tree(commit, folder)).values()];
  const manifests = files.filter(({ path }) => paths.test(path) && !['test', 'vendored'].includes(kindOfPath(path)));
  const contents = await repository.blobs.read(manifests, LIMITS.sourceFileBytes);
  return Promise.all(
    manifests.map((file, index) => {
      const content = contents[index];
      if (content instanceof Error) throw content;
      return manifestOf(file, new TextDecoder().decode(content));
    }),
  );
}

async function manifestOf({ path }: TreeEntry, text: string): Promise<Manifest> {
  const folder = path.replace(/[^/]+$/, '');
  if (path.endsWith('go.mod')) {
    const [name = '', ...needs] = text.match(/\b\w+\.\w+\/\S+/g) ?? [];
    return { folder, name, version: '', needs };
  }
  const [document] = await documentsIn(path, text);
  const top = isTable(document?.data) ? document.data : {};
  const { name, version, appVersion, dependencies } = { ...top, ...[top.package, top.project].find(isTable) };
  // A chart lists tables, Python lists requirements, and npm and Cargo have a table of names.
  const needs = childrenOf(dependencies).map(([key, each]) =>
    Array.isArray(dependencies) ? String(isTable(each) ? each.name : /[\w.-]+/.exec(String(each))) : key,
  );
  return {
    folder,
    name: typeof name === 'string' ? name : posix.basename(folder),
    version: String(version ?? ''),
    appVersion: appVersion === undefined ? undefined : String(appVersion),
    needs,
  };
}

function namesOf({ name, folder }: Manifest): string[] {
  return [name, posix.basename(name), folder, posix.basename(folder)].map((each) => familyOf(`${each}-`));
}

function isNamed(manifest: Manifest, family: string): boolean {
  return family !== '' && namesOf(manifest).includes(family);
}

function withNeeded(own: Manifest[], all: Manifest[]): Manifest[] {
  const reached = new Set(own);
  for (const { needs } of reached) for (const each of all) if (needs.includes(each.name)) reached.add(each);
  return [...reached];
}
