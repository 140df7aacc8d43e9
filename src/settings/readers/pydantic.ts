import type { Term } from '../../formats/code/terms/term.js';
import type { Project } from '../project.js';
import type { Setting } from '../setting.js';
import { fieldsOf } from './pydantic/fields.js';
import { type Class, isSettings, lineageOf, option } from './pydantic/lineage.js';
import { isConfigModule } from './script/config-paths.js';
import { type Declared, settingsOf } from './script/declared.js';
import { type Module, Modules } from './script/modules.js';
import { is } from './script/scope.js';
import { isTrue, textOf } from './script/values.js';

const ROOT_NAME = /(Config(uration)?|Settings)$/;
/** A smaller class is more likely the config of some part of the program. */
const MIN_FIELDS = 10;

/** The fields of pydantic's `BaseSettings`, or else of the model or dataclass that holds a whole config. */
export async function read(project: Project): Promise<Setting[]> {
  const modules = new Modules(project);
  const { root, isNamed } = project;
  const settings = (await classesIn(await modules.containing(['Settings)', 'Settings,']))).filter(isSettings);
  if (!root && settings.length > 0) return settingsOf((await outermost(settings)).flat());
  const files = project.likely(isConfigModule);
  const classes = await classesIn(await modules.containing(['class '], files), (name) =>
    root ? name === root : ROOT_NAME.test(name),
  );
  const [largest = []] = (await outermost(classes)).sort((a, b) => b.length - a.length);
  return isNamed || largest.length >= MIN_FIELDS ? settingsOf(largest) : [];
}

/** Each class, with those that it extends. */
function classesIn(modules: Module[], isWanted = (_name: string): boolean => true): Promise<Class[][]> {
  const sites = modules.flatMap((module) =>
    module.sites().filter((site) => is(site, 'class') && isWanted(site.binding?.name ?? '')),
  );
  return Promise.all(sites.map((site) => lineageOf(site)));
}

/** The fields of each class. One that others extend or hold is read through them, with their prefix. */
async function outermost(lineages: Class[][]): Promise<Declared[][]> {
  const inner = new Set<Term>(lineages.flatMap((lineage) => lineage.slice(1).map(({ term }) => term)));
  const tables: [Term | undefined, Declared[]][] = [];
  for (const lineage of lineages) {
    const readsVariables = isSettings(lineage);
    const prefix = readsVariables ? ((await textOf(await option(lineage, 'env_prefix'))) ?? '') : undefined;
    const delimiter = await textOf(await option(lineage, 'env_nested_delimiter'));
    const ignoresCase = readsVariables && !(await isTrue(await option(lineage, 'case_sensitive')));
    tables.push([
      lineage[0]?.term,
      await fieldsOf(lineage, { key: '', prefix, delimiter, ignoresCase, around: [] }, inner),
    ]);
  }
  return tables.flatMap(([term, fields]) => (term && inner.has(term) ? [] : [fields]));
}
