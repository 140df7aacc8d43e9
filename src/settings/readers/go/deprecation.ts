import type { Setting } from '../../setting.js';

const DEPRECATED = /^\W*deprecated\b|[[(]deprecated[\])]|\. Deprecated[:.]/i;
const IGNORED = /\b(has no effect|no longer (has any effect|used)|no-?op\b|(is|will be) ignored\W*$)/i;

/** What a help text or comment says of a setting that is on its way out. `marked` are names that code deprecates. */
export function statusOf(names: string[], text = '', marked: string[] = []): Pick<Setting, 'deprecated' | 'retired'> {
  const deprecated = DEPRECATED.test(text) ? names : marked;
  if (deprecated.length === 0) return {};
  return IGNORED.test(text) ? { deprecated, retired: 'ignored' } : { deprecated };
}
