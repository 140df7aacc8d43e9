import { fingerprint, sortedJson } from '../base/digest.js';
import { Unreadable } from '../base/errors.js';
import { type Default, type Setting, scopeOf } from './setting.js';

/** A few types that hold one another many times over can spell more keys than fit in memory. */
const MAX_SETTINGS = 50_000;

export function assertFewEnough(settings: number): void {
  if (settings > MAX_SETTINGS) throw new Unreadable('source', `over the limit of ${MAX_SETTINGS} settings`);
}

/** A default without what only explains it. */
function bare(given: Default): string {
  return sortedJson({ ...given, citation: undefined, reason: undefined, pieces: undefined });
}

export function sameDefault(a: Default, b: Default): boolean {
  return bare(a) === bare(b);
}

/** The default of a setting that is declared twice. Where they differ, it stays the same for as long as both do. */
export function eitherDefault(a: Default, b: Default): Default {
  if (sameDefault(a, b)) return a;
  const isTraced = [a, b].every((each) => each.kind !== 'unknown' || each.written !== undefined);
  const reason = 'it is declared more than once, with different defaults';
  const pieces = [a, b].flatMap((each) => (each.kind === 'unknown' && each.pieces) || []);
  return {
    kind: 'unknown',
    reason,
    ...(isTraced && { written: fingerprint([bare(a), bare(b)]) }),
    ...(pieces.length > 0 && { pieces }),
  };
}

/** The settings that a reader has met. Alternatives, such as the variants of an enum, can declare one key twice. */
export class Collected {
  readonly #byKey = new Map<string, Setting>();
  #added = 0;

  add(setting: Setting): void {
    assertFewEnough(++this.#added);
    // Each program and subcommand may have a setting of its own by this name.
    const id = `${scopeOf(setting)} ${setting.key}`.trimStart();
    const earlier = this.#byKey.get(id);
    if (!earlier) this.#byKey.set(id, setting);
    else earlier.default = eitherDefault(earlier.default, setting.default);
  }

  /**
   * Marks the setting at `key`, or the map or list whose entries `key` stands for. At the top, it is the key `*`.
   * `like` is a table around it that has the same type.
   */
  markOpaque(key: string, citation: Setting['citation'], like?: string): void {
    const owner = key.replace(/(^|\.)\*(\.\*)*$/, '') || '*';
    const setting = this.#byKey.get(owner) ?? { key: owner, default: { kind: 'none' }, citation };
    const loops = like === undefined ? setting.loops : [...(setting.loops ?? []), { at: key, like }];
    this.#byKey.set(owner, { ...setting, opaque: true, ...(loops && { loops }) });
  }

  list(): Setting[] {
    return [...this.#byKey.values()];
  }
}
