import { groupBy } from '../base/lists.js';
import type { Catalog } from '../settings/catalog.js';
import { ANY, keyBelow, ownersOf, type Setting, type ValueType } from '../settings/setting.js';
import type { Difference } from './fate.js';
import type { Sides } from './sides.js';

/** Another type, where a value of the old one may not do, or fewer choices. */
export function shapeChange(
  old: Setting | undefined,
  now: Setting | undefined,
  { from, to }: Sides,
): Pick<Difference, 'before' | 'after'> | undefined {
  if (!old || !now || old.isDescribed || now.isDescribed) return undefined;
  const [was, is] = [typeOf(old, from.source), typeOf(now, to.source)];
  // A file of defaults gives a single value no type, but shows that it is no list or table.
  const single = ({ default: given }: Setting, other?: ValueType): ValueType | undefined =>
    given.kind === 'value' && !/^[[{]/.test(given.value) && (other === 'list' || other === 'table')
      ? 'string'
      : undefined;
  const before = was ?? single(old, is);
  const after = is ?? (now.default.kind === 'value' && now.default.value ? single(now, was) : undefined);
  const isWider =
    before !== 'list' &&
    before !== 'table' &&
    (after === 'string' || ['string duration', 'integer number'].includes(`${before} ${after}`));
  if (before && after && before !== after && !now.types?.includes(before) && !isWider) return { before, after };
  const choices = now.choices ?? [];
  const isNarrower = choices.length > 0 && old.choices?.some((each) => !choices.includes(each));
  return isNarrower ? { before: old.choices?.join(', ') ?? null, after: choices.join(', ') } : undefined;
}

/** The keys below `*` may be those of a list's items or a map's entries, so only a named key shows a table. */
function typeOf({ type, key, default: given }: Setting, catalog: Catalog): ValueType | undefined {
  return (
    type ?? (given.kind !== 'value' && catalog.isTable(key) && !catalog.has(keyBelow(key, ANY)) ? 'table' : undefined)
  );
}

/** Where a file of defaults has entries of a map that all take another type, so do the user's own entries. */
export function reshapedEntries(rows: Difference[], sides: Sides): Difference[] {
  const reshaped = groupBy(
    rows.filter(({ change, key }) => change === 'shape' && key.includes('.')),
    ({ key }) => ownersOf(key).at(-1) ?? '',
  );
  return [...reshaped].flatMap(([owner, [first, ...others]]): Difference | [] => {
    const isAlike = others[0] && others.every(({ before, after }) => before === first?.before && after === first.after);
    const key = keyBelow(owner, ANY);
    return isAlike && first?.before === 'table' && !sides.to.source.has(key) ? { ...first, key, names: [key] } : [];
  });
}
