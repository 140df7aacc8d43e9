import { compareValues, withUnit } from '../../base/compare-values.js';
import { unitOfName } from '../../base/units.js';
import { type Default, shownDefault } from '../../settings/setting.js';

/** What the source and the docs' reference give as one setting's default at one version, where they list it. */
export interface Defaults {
  version: string;
  key: string;
  source?: Default;
  reference?: Default;
}

export type DefaultsCompared = { before: string | null; after: string | null } | { reason: string } | undefined;

type Known = Exclude<Default, { kind: 'unknown' }>;

function isKnown(given: Default | undefined): given is Known {
  return given !== undefined && given.kind !== 'unknown';
}

/** The default to go by. The source outranks the docs. */
export function bestDefault({ source, reference }: Pick<Defaults, 'source' | 'reference'>): Default | undefined {
  return isKnown(source) ? source : (reference ?? source);
}

/** Compares like with like, since docs and source often spell one value in two ways. Undefined means no change. */
export function compareDefaults(from: Defaults, to: Defaults): DefaultsCompared {
  const between = (a: Known, b: Known): DefaultsCompared => compareKnown(a, from.key, b, to.key);
  if (isKnown(from.source) && isKnown(to.source)) return between(from.source, to.source);

  const docsAreRight = [from, to].every(
    ({ source, reference, key }) =>
      !isKnown(source) || (isKnown(reference) && !compareKnown(source, key, reference, key)),
  );
  // An empty cell in the docs does not show that there is no default.
  if (docsAreRight && from.reference?.kind === 'value' && to.reference?.kind === 'value') {
    return between(from.reference, to.reference);
  }

  const [old, now] = [bestDefault(from), bestDefault(to)];
  if (old?.kind === 'value' && now?.kind === 'value' && !between(old, now)) return undefined;
  const unknown = [from, to].flatMap(({ version, source, reference }) => {
    const given = source ?? reference;
    return given?.kind === 'unknown' ? { version, ...given } : [];
  });
  const [first, second] = unknown;
  if (first?.written !== undefined && first.written === second?.written) return undefined;
  if (first) return { reason: `default unknown at ${first.version}: ${first.reason}` };
  if (shownDefault(old) === shownDefault(now)) return undefined;
  return { reason: `default not stated at ${(from.reference?.kind === 'value' ? to : from).version}` };
}

function compareKnown(a: Known, aKey: string, b: Known, bKey: string): DefaultsCompared {
  const shift = { before: shownDefault(a), after: shownDefault(b) };
  if (a.kind === 'none' || b.kind === 'none') {
    return isBlank(a) && isBlank(b) ? undefined : shift;
  }
  const comparison = compareValues(
    withUnit(a.value, a.unit ?? unitOfName(aKey)),
    withUnit(b.value, b.unit ?? unitOfName(bKey)),
  );
  if (comparison === 'unsure') return { reason: `nothing tells whether ${shift.before} and ${shift.after} are equal` };
  return comparison === 'equal' ? undefined : shift;
}

/** Being unset, being empty and having the zero of one's type are ways to write one thing. */
function isBlank(given: Known): boolean {
  return (
    given.kind === 'none' || /^(|false|\[\]|\{\})$/.test(given.value) || (given.implied === true && given.value === '0')
  );
}
