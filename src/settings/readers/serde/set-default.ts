import type { TreeEntry } from '../../../upstream/git/blobs.js';
import { treeTask } from '../../../upstream/source/task.js';
import { Collected } from '../../collected.js';
import type { Project } from '../../project.js';
import { named, namesOf, type Setting } from '../../setting.js';
import { type Step, startsOf, stepOf, stepsFrom } from '../rust/chains.js';
import { citationOf, Defaults, defaultOf } from '../rust/defaults.js';
import type { Program } from '../rust/program.js';

/** What a file tells the `config` crate. */
export interface Builder {
  file: TreeEntry;
  defaults: Step[];
  /** `Environment::with_prefix(…)` and its methods. */
  environment: Step[];
}

export const BUILDER_CALLS = treeTask(
  'rust-set-default',
  ({ root }): Omit<Builder, 'file'> => ({
    defaults: startsOf(root, /\.\s*set_default$/)
      .map(stepOf)
      .sort((a, b) => a.line - b.line),
    environment: startsOf(root, /Environment::with_prefix$/)
      .slice(0, 1)
      .flatMap(stepsFrom),
  }),
);

export async function buildersIn(project: Project): Promise<Builder[]> {
  const files = await project.containing(['.set_default("', '.set_default(\n'], project.all);
  return Promise.all(
    files.map(async (file) => ({
      file,
      defaults: [],
      environment: [],
      ...(await project.parsed(file, BUILDER_CALLS)),
    })),
  );
}

/** The settings with the defaults that the builder gives them. Those are in the config before serde sees it, so they win. */
export function withDefaults(settings: Setting[], builders: Builder[], program: Program): Setting[] {
  const set = new Collected();
  for (const { file, defaults } of builders) {
    const scope = { path: file.path, within: [] };
    for (const step of defaults) {
      const [key, given] = step.args;
      if (key?.kind !== 'text' || !given) continue;
      const citation = citationOf(scope, step);
      const value = defaultOf(new Defaults(program).of(given, { kind: 'scalar' }, scope), key.text);
      if (value.kind === 'value') value.citation = citation;
      if (value.kind === 'unknown') value.written = step.quote;
      set.add({ key: key.text, default: value, citation });
    }
  }
  const left = new Map(set.list().map((each) => [each.key, each]));
  const overridden = settings.map((setting) => {
    const own = left.get(setting.key);
    left.delete(setting.key);
    return own ? { ...setting, default: own.default, withoutTable: undefined } : setting;
  });
  const environment = builders.find((each) => each.environment.length > 0)?.environment ?? [];
  return [...overridden, ...left.values()].map((setting) => withVariable(setting, environment));
}

function withVariable(setting: Setting, steps: Step[]): Setting {
  const text = (name: RegExp): string | undefined => {
    const [given] = steps.find((step) => name.test(step.name))?.args ?? [];
    return given?.kind === 'text' ? given.text : undefined;
  };
  const [prefix, separator] = [text(/with_prefix$/), text(/^separator$/)];
  if (!prefix || /[*-]/.test(setting.key) || (setting.key.includes('.') && !separator)) return setting;
  const variable =
    prefix + (text(/^prefix_separator$/) ?? separator ?? '_') + setting.key.replaceAll('.', separator ?? '');
  return { ...setting, ...named([...namesOf(setting), variable.toUpperCase()]) };
}
