import { Collected } from '../../collected.js';
import type { Setting } from '../../setting.js';
import { crateOf } from './program.js';

/** The settings that one type or file declares. */
export interface Root {
  path: string;
  settings: Setting[];
}

/** The crate with the most settings is the project's own program. The settings of any other are named for their crate. */
export function byProgram(roots: Root[]): Setting[] {
  const sizes = new Map<string, number>();
  for (const { path, settings } of roots) sizes.set(crateOf(path), (sizes.get(crateOf(path)) ?? 0) + settings.length);
  const [main] = [...sizes].sort((a, b) => b[1] - a[1])[0] ?? [];
  const found = new Collected();
  for (const { path, settings } of roots.toSorted(
    (a, b) => Number(crateOf(b.path) === main) - Number(crateOf(a.path) === main),
  )) {
    const program = crateOf(path) === main ? undefined : crateOf(path).replaceAll('_', '-');
    for (const setting of settings) found.add({ ...setting, program });
  }
  return found.list();
}
