import { posix } from 'node:path';
import type { Generator } from '../../../formats/markup/source.js';
import { GENERATORS } from '../generators/generators.js';
import { type FileTree, type Layout, markupIn } from '../layout.js';
import { isForeignPage, pathsIn } from '../paths.js';

export interface Configured extends Layout {
  excluded?: string[];
}

/** A repository of many projects can have thousands of files with a config's name. The shallowest are read. */
const MAX_CONFIGS = 100;

/** The generator whose config this file may be, and the folder of its project. */
function configAt(path: string): { generator: Generator; project: string } | undefined {
  for (const generator of Object.keys(GENERATORS) as Generator[]) {
    const start = path.search(GENERATORS[generator].configs);
    if (start === 0 || path[start - 1] === '/') return { generator, project: path.slice(0, Math.max(0, start - 1)) };
  }
  return undefined;
}

export function depthOf(path: string): number {
  return path ? path.split('/').length : 0;
}

/** The folders that the configs of the wanted projects build, the shallowest project first. */
export async function configuredLayouts(tree: FileTree, isWanted: (project: string) => boolean): Promise<Configured[]> {
  const sources = tree.paths.filter((path) => markupIn({}, path) || isForeignPage(path) || path.endsWith('.txt'));
  const configs = tree.paths
    .flatMap((config) => {
      const at = configAt(config);
      return at && isWanted(at.project) ? [{ config, ...at }] : [];
    })
    // `mkdocs.yml` comes before `mkdocs.insiders.yml`, which builds on it.
    .sort((a, b) => depthOf(a.project) - depthOf(b.project) || a.config.length - b.config.length)
    .slice(0, MAX_CONFIGS);
  const layouts = await Promise.all(
    configs.map(async ({ config, generator, project }): Promise<Configured[]> => {
      const read = await GENERATORS[generator].read(new TextDecoder().decode(await tree.read(config)), config);
      const folder = read?.folders
        .map((each) => posix.join(project, each.replaceAll('\\', '/')).replace(/^\.\/?$|\/$/, ''))
        .find((each) => pathsIn(each, sources).some((path) => markupIn(read, path) || isForeignPage(path)));
      if (folder === undefined) return [];
      return [{ folder, generator, config, project, markups: read?.markups, excluded: read?.excluded }];
    }),
  );
  return layouts.flat();
}

/** How a folder that the user named is built: by the config that names it, or else a folder around or within it. */
export async function layoutOf(tree: FileTree, folder: string): Promise<Layout> {
  const holds = (outer: string, inner: string): boolean => outer === '' || `${inner}/`.startsWith(`${outer}/`);
  const isNear = (project: string): boolean =>
    depthOf(project) <= 1 || holds(project, folder) || holds(folder, project);
  const layouts = await configuredLayouts(tree, isNear);
  const { excluded: _, ...layout } = layouts.find((each) => each.folder === folder) ??
    layouts.find((each) => holds(each.folder, folder) || (folder !== '' && holds(folder, each.folder))) ?? { folder };
  return { ...layout, folder };
}
