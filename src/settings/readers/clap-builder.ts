import type { SgNode } from '@ast-grep/napi';
import { fieldText } from '../../formats/code/language.js';
import { treeTask } from '../../upstream/source/task.js';
import type { Project } from '../project.js';
import type { Setting } from '../setting.js';
import type { Arguments } from './rust/attributes.js';
import { type Step, startOf, startsOf, stepOf, stepsFrom } from './rust/chains.js';
import { flagOf } from './rust/clap-flag.js';
import { Defaults } from './rust/defaults.js';
import { withProgram } from './rust/load.js';
import { byProgram } from './rust/programs.js';

interface Built {
  steps: Step[];
  command: string[];
}

export const BUILT_ARGUMENTS = treeTask('clap-builder', ({ root }) => argumentsIn(root));

/** The flags that are made with clap's builder: `Arg::new("port").long("port")`, or `arg!(--port <PORT>)`. */
export async function read(project: Project): Promise<Setting[]> {
  const files = await project.containing(['Arg::new(', 'Arg::with_name(', 'arg!('], await project.containing(['clap']));
  const built = await Promise.all(files.map((file) => project.parsed(file, BUILT_ARGUMENTS)));
  return withProgram(project, files, (program) => {
    const defaults = new Defaults(program);
    const roots = files.map(({ path }, index) => ({
      path,
      settings: (built[index] ?? []).flatMap(({ steps, command }) => {
        const [first, ...methods] = steps as [Step, ...Step[]];
        const given: Arguments = usageOf(first.name);
        for (const { name, args } of methods) given[name] = [...(given[name] ?? []), args[0] ?? null];
        const isSwitch = JSON.stringify(given.action ?? '').includes('SetTrue');
        const name = first.args[0]?.kind === 'text' ? first.args[0].text : '';
        const flag = flagOf(
          { ...first, given, name, type: { kind: 'scalar' }, isSwitch },
          { path, within: [] },
          defaults,
        );
        return flag ? { ...flag, command: command.join(' ') || undefined } : [];
      }),
    }));
    return byProgram(roots);
  });
}

function argumentsIn(root: SgNode): Built[] {
  return startsOf(root, /^(clap::)?(Arg::(new|with_name)|arg!)$/).map((start) => ({
    steps: stepsFrom(start),
    command: start
      .ancestors()
      .filter((outer) => outer.kind() === 'arguments' && fieldText(outer.prev(), 'field') === 'subcommand')
      .flatMap((list) => {
        const [name] = list.namedChildren().flatMap((each) => stepOf(startOf(each)).args);
        return name?.kind === 'text' ? name.text : [];
      })
      .reverse(),
  }));
}

/** The macro `arg!` spells the flags as a user would. */
function usageOf(macro: string): Arguments {
  const usage = macro.replace(/"[^"]*\s[^"]*"/g, '');
  const spelled = (pattern: RegExp): Arguments[string] =>
    Array.from(usage.matchAll(pattern), ([, text = '']) => ({ kind: 'text', text }));
  return { long: spelled(/--"?([\w-]+)/g), short: spelled(/(?<![\w-])-'?(\w)\b/g) };
}
