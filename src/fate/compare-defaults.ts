import { compareValues, otherText, withUnit } from '../base/compare-values.js';
import { unitOfName } from '../base/units.js';
import { type Default, type Setting, shownDefault } from '../settings/setting.js';

/** What the source and the docs' reference give as one setting's default at one version, where they list it. */
export interface DefaultsAtVersion extends Pick<Setting, 'key' | 'type'> {
  version: string;
  /** The declaration in the source. */
  quote?: string;
  source?: Default;
  reference?: Default;
}

type DefaultsCompared = { before: string | null; after: string | null } | { reason: string } | undefined;

type KnownDefault = Exclude<Default, { kind: 'unknown' }>;

function isKnown(given: Default | undefined): given is KnownDefault {
  return given !== undefined && given.kind !== 'unknown';
}

/** The default to go by. The source outranks the docs. */
export function bestDefault({ source, reference }: DefaultsAtVersion): Default | undefined {
  return isKnown(source) ? source : (reference ?? source);
}

export function shownBest(defaults: DefaultsAtVersion): string | null {
  return shownDefault(bestDefault(defaults), defaults);
}

/**
 * Compares source with source and docs with docs, since the two often spell one value differently. Undefined means no
 * change.
 */
export function compareDefaults(from: DefaultsAtVersion, to: DefaultsAtVersion): DefaultsCompared {
  const between = (a: KnownDefault, b: KnownDefault): DefaultsCompared => compareKnown(a, b, from, to);
  if (isKnown(from.source) && isKnown(to.source)) return between(from.source, to.source);

  const docsAreRight = [from, to].every((side) => {
    const { source, reference } = side;
    return !isKnown(source) || (isKnown(reference) && !compareKnown(source, reference, side));
  });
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

function compareKnown(a: KnownDefault, b: KnownDefault, from: DefaultsAtVersion, to = from): DefaultsCompared {
  const [before, after] = [shownDefault(a, from), shownDefault(b, to)];
  if (isBlank(a) && isBlank(b)) return undefined;
  if (a.kind === 'none' || b.kind === 'none') return { before, after };
  // Whichever case a logger takes, `Info` and `info` name one level.
  if (/level$/i.test(to.key) && /^[a-z]+$/i.test(a.value) && a.value.toLowerCase() === b.value.toLowerCase())
    return undefined;
  const texts = otherText(
    { quote: a.citation?.quote ?? from.quote, ...a },
    { quote: b.citation?.quote ?? to.quote, ...b },
  );
  if (texts) return { before: texts[0], after: texts[1] };
  if (a.value === b.value && a.unit === b.unit && from.key === to.key) return undefined;
  const comparison = compareValues(
    withUnit(soleItem(a.value), a.unit ?? unitOfName(from.key)),
    withUnit(soleItem(b.value), b.unit ?? unitOfName(to.key)),
  );
  if (comparison === 'equal') return undefined;
  if (comparison === 'unsure') return { reason: `nothing tells whether ${before} and ${after} are equal` };
  return before === after ? { before: shownDefault(a), after: shownDefault(b) } : { before, after };
}

/** A setting that comes to take a list has the same default if that is the list's one item. */
function soleItem(value: string): string {
  return /^\["([^"]*)"\]$/.exec(value)?.[1] ?? value;
}

/** Being unset, being empty and having the zero of one's type are ways to write one thing. */
function isBlank(given: KnownDefault): boolean {
  return (
    given.kind === 'none' || /^(|false|\[\]|\{\})$/.test(given.value) || (given.implied === true && given.value === '0')
  );
}
