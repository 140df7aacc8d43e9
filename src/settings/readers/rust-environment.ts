import { treeTask } from '../../upstream/source/task.js';
import { Collected } from '../collected.js';
import type { Project } from '../project.js';
import type { Setting } from '../setting.js';
import { isOwnVariable } from '../variables.js';
import { type Step, startsOf, stepsFrom } from './rust/chains.js';
import { citationOf, Defaults, defaultOf } from './rust/defaults.js';
import { withProgram } from './rust/load.js';

export const VARIABLE_READS = treeTask('rust-environment', ({ root }): Step[][] =>
  startsOf(root, /(^|::)env::var(_os)?$/).map(stepsFrom),
);

/** The variables that Rust reads with `env::var`, and what `unwrap_or` puts in their place. */
export async function read(project: Project): Promise<Setting[]> {
  const files = await project.containing(['env::var(', 'env::var_os(']);
  const reads = await Promise.all(files.map((file) => project.parsed(file, VARIABLE_READS)));
  return withProgram(project, files, (program) => {
    const [found, defaults] = [new Collected(), new Defaults(program)];
    const chains = files.flatMap(({ path }, index) =>
      (reads[index] ?? []).map((steps) => ({ steps, scope: { path, within: [] } })),
    );
    for (const { steps, scope } of chains) {
      const [first] = steps as [Step, ...Step[]];
      const name = first.args[0] && defaults.of(first.args[0], { kind: 'scalar' }, scope);
      const key = name?.kind === 'literal' && name.literal.kind === 'text' ? name.literal.text : '';
      if (!isOwnVariable(key)) continue;
      const [fallback] = steps.find((step) => /^unwrap_or(_else)?$/.test(step.name))?.args ?? [];
      const given = fallback && defaultOf(defaults.of(fallback, { kind: 'scalar' }, scope), key);
      // A `match` or an `if let` around the read may supply a default, so a read without `unwrap_or` may still have one.
      const unknown = { kind: 'unknown', reason: 'the code around its read decides', written: key } as const;
      found.add({ key, default: given?.kind === 'value' ? given : unknown, citation: citationOf(scope, first) });
    }
    return found.list();
  });
}
