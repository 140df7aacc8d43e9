import { groupBy } from '../../base/lists.js';
import { cached } from '../../base/once.js';
import { type Arm, lastName, stringOf, type Term } from '../../code/terms.js';
import { textOf } from '../../code/values.js';
import { defaultIn } from './first-values.js';
import { habit, keyIn, type Offer, speaksOfSettings, UNTRACED } from './habit.js';
import type { Passage } from './passages.js';
import { storeFor, storesIn } from './stores.js';

// A parser compares each key that it reads with those that it knows, and stores the value. The default is what the
// store held before.

const COMPARES =
  /cmp|^equals?(IgnoreCase)?$|(^|_)(str|string)?_?(case)?i?eq(ual)?s?$|^is[A-Z_]?(opt|arg|key)|^(eql|casecmp)\?$/i;
const HAS_KEYS =
  /(?:cmp|[eE]q\w*)\s*\([^()]*["'A-Z]|(?:case|when|==)\s*["':]|["']\s*(?:\.equals|->)|case [\w.]*[A-Z_]{4}:/;
const PARSES = /["']--\w|(parse|load|read)_?(conf|opt|setting|propert)/i;
/** Fewer keys are as often the values of one setting. */
const FEWEST_KEYS = 4;

interface KeyedArm {
  keys: string[];
  /** What the keys are compared with, as it is written. */
  subject: string;
  at: Term;
  arm: Arm;
}

/** The branches of a function that are taken for a key, less those inside another, which are for its value. */
export const keyedArms = cached((passage: Passage): KeyedArm[] => {
  const textIn = (term: Term): string | undefined =>
    stringOf(term) ??
    (/^[A-Z][A-Z\d_]+$/.test(lastName(term)) && term.kind !== 'call' ? textOf(passage.valueOf(term)) : undefined);
  const compared = (term: Term | undefined): [key: string, subject: string, at: Term][] => {
    if (term?.kind !== 'operation' && term?.kind !== 'call') return [];
    const isEqual = term.kind === 'call' ? COMPARES.test(lastName(term)) : term.operator === '==';
    const sides =
      term.kind === 'operation'
        ? term.operands
        : [...term.given, ...(term.callee.kind === 'member' ? [term.callee.of] : [])];
    const at = isEqual ? sides.find((side) => textIn(side) !== undefined) : undefined;
    const key = at && keyIn(textIn(at));
    if (at) return key ? [[key, passage.code(sides.find((side) => side !== at) ?? at), at]] : [];
    // `strcmp(a, b) != 0` holds for every other key.
    return term.kind === 'operation' && term.operator !== '!=' ? term.operands.flatMap(compared) : [];
  };
  const inside = new Set<Arm | undefined>();
  return passage.contents.arms.flatMap(({ arm, outer }) => {
    const found = compared(arm.condition);
    const [first] = found;
    if (first || inside.has(outer)) inside.add(arm);
    if (!first || inside.has(outer)) return [];
    const keys = found.filter(([, subject]) => subject === first[1]).map(([key]) => key);
    return { keys, subject: first[1], at: first[2], arm };
  });
});

export const parsers = habit('parsers', (passages) => {
  const files = passages.files.filter(
    ({ text, path }) =>
      (speaksOfSettings(path.split('/').slice(-2).join(' ')) || PARSES.test(text)) &&
      text.split(HAS_KEYS, FEWEST_KEYS + 1).length > FEWEST_KEYS,
  );
  return passages
    .matching(HAS_KEYS, files)
    .flatMap((passage) =>
      [...groupBy(keyedArms(passage), ({ subject }) => subject).values()].flatMap((arms) => offersOf(arms, passage)),
    );
});

/** The settings of branches that compare one subject, if they are those of a parser. */
function offersOf(arms: KeyedArm[], passage: Passage): Offer[] {
  const all = arms.flatMap(({ keys }) => keys);
  const isFlag = (key: string): boolean => key.startsWith('-');
  const areFlags = all.filter(isFlag).length * 2 > all.length;
  const isNamed = areFlags
    ? /main|arg|opt|cli|cmdline|command_?line/i.test(passage.title)
    : speaksOfSettings(passage.title);
  if (!isNamed || all.length < FEWEST_KEYS || all.some((key) => /^(true|yes|on)$/.test(key))) return [];
  const storing = arms.map((each) => ({ ...each, stores: storesIn(each.arm.body, passage) }));
  const stored = storing.flatMap(({ keys: [key = ''], stores }) => storeFor(key, stores) ?? []);
  const distinct = new Set(stored.map(({ root, fields }) => root + fields)).size + Number(stored.length < arms.length);
  if (!areFlags && (stored.length * 4 < arms.length || distinct < FEWEST_KEYS)) return [];
  return storing.flatMap(({ keys, at, stores }) =>
    // The flags of a branch are one setting. Keys that share one may be told apart inside it.
    (areFlags ? [keys.filter(isFlag)] : keys.map((key) => [key])).flatMap((names) => {
      const [longest] = names.toSorted((a, b) => b.length - a.length);
      if (!longest) return [];
      const store = areFlags || keys.length <= 2 ? storeFor(longest, stores) : undefined;
      return { names, site: passage.scope.site(at), default: store ? defaultIn(store, longest) : UNTRACED };
    }),
  );
}
