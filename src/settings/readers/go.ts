import { loadParse } from '../../formats/code/parser.js';
import { mergeSettings } from '../merge.js';
import type { Project } from '../project.js';
import { named, namesOf, type Setting } from '../setting.js';
import { cli } from './go/libraries/cli.js';
import { decoders } from './go/libraries/decoders.js';
import { environment } from './go/libraries/environment.js';
import { flag } from './go/libraries/flag.js';
import { kingpin } from './go/libraries/kingpin.js';
import { presets } from './go/libraries/presets.js';
import { standard } from './go/libraries/standard.js';
import { viper } from './go/libraries/viper.js';
import { Machine } from './go/machine/machine.js';
import { optionSettings } from './go/options.js';
import { Program } from './go/program.js';
import { Initial } from './go/structs/initial.js';
import { rootsOf } from './go/structs/roots.js';
import { structSettings } from './go/structs/structs.js';
import { survey } from './go/survey.js';

const LIBRARIES = [standard, environment, viper, cli, presets, flag, kingpin, decoders];

/** The flags, environment variables and keys of a Go program. */
export async function read(project: Project): Promise<Setting[]> {
  const texts = await Promise.all(
    project.all.map(async (file): Promise<[string, string]> => [file.path, await project.text(file)]),
  );
  const program = new Program(texts, await loadParse());
  const paths = new Set(project.files.map(({ path }) => path));
  const files = program.files.filter(({ path }) => paths.has(path));
  const machine = new Machine(program, LIBRARIES);
  const seen = survey(files, machine);
  const initial = new Initial(machine);
  const options = optionSettings(seen, initial);
  const fields = structSettings(rootsOf(files, seen.decodings, machine, project), seen, machine, initial);
  return mergeSettings([underViper(fields, options), options]);
}

/** viper fills a struct from its own defaults, and spells the keys in any case. */
function underViper(fields: Setting[], options: Setting[]): Setting[] {
  const keys = new Map(options.filter(({ ignoresCase }) => ignoresCase).map((each) => [each.key.toLowerCase(), each]));
  return fields.map((field) => {
    const option = keys.get(field.key.toLowerCase());
    if (!option) return field;
    const given = option.default.kind === 'none' ? field.default : option.default;
    return { ...field, ...named([...namesOf(field), option.key]), default: given };
  });
}
