import { posix } from 'node:path';
import type { Project } from '../project.js';
import type { Setting } from '../setting.js';
import { MAX_WRAPPERS, Reads, type Wrapper } from './environment/reads.js';
import { oneSetting } from './environment/setting.js';
import { isConfigModule } from './script/config-paths.js';
import { importPath, type Module, Modules } from './script/modules.js';

const SIGNS = [
  'environ',
  'getenv',
  'decouple',
  'starlette.config',
  'process.env',
  'Deno.env',
  'Bun.env',
  'node:process',
  '@Env',
];
const ENVIRONMENT_MODULE = /(^|\/)env(ironment)?(\/[^/]+)?\.\w+$/;

/** The variables that Python and JavaScript read from the environment, directly or through the project's own functions. */
export async function read(project: Project): Promise<Setting[]> {
  const modules = new Modules(project);
  const reads = new Reads();
  // These may take the environment from another file, as in `import { env } from './env.js'`.
  const configs = project.files.filter(({ path }) => isConfigModule(path) || ENVIRONMENT_MODULE.test(path));
  const scanned = new Set([
    ...(await modules.containing(SIGNS)),
    ...(await modules.containing(['env.', 'env(', 'env['], configs)),
  ]);
  // Each round may find wrappers, whose callers are then read in the next.
  for (let round = 0, known = -1; round <= MAX_WRAPPERS && reads.wrappers.size > known; round++) {
    known = reads.wrappers.size;
    for (const module of await callersOf([...reads.wrappers.values()], project, modules)) scanned.add(module);
    reads.found.clear();
    for (const module of scanned)
      for (const site of module.sites().filter((each) => reads.mayRead(each))) await reads.scan(site);
  }
  return [...reads.found.values()].map(oneSetting);
}

async function callersOf(wrappers: Wrapper[], project: Project, modules: Modules): Promise<Module[]> {
  if (wrappers.length === 0) return [];
  const importers = await project.containing(wrappers.map(({ module }) => posix.basename(importPath(module.path))));
  return modules.containing(
    wrappers.map(({ name }) => `${name}(`),
    importers,
  );
}
