import { lastName, stringOf, type Term, type TermOf } from '../../code/terms.js';
import { textOf } from '../../code/values.js';
import type { Default } from '../setting.js';
import { type Choice, choicesIn, typedDefault, wrappedText } from './choices.js';
import { defaultIn } from './first-values.js';
import { keyIn, type Offer } from './habit.js';
import type { Passage } from './passages.js';
import { isDefaultName } from './signatures.js';
import { addressed, storeFor, storeOf } from './stores.js';

// A call, a macro, a row of a table and an object that is filled in are all one thing: cells, some of which have names.

export interface Cell {
  name?: string;
  term: Term;
}

/** One of its `cells` has the key, and stands `at` that place. The `others` say more of the setting. */
export interface Row {
  key: string;
  at: Term;
  cells: Cell[];
  others: Cell[];
  passage: Passage;
  call?: TermOf<'call'>;
}

/** So many rows that are alike make a list of settings, with fewer other signs. */
export const MANY_ROWS = 8;

const KEY_NAME = /^[$_]*(k|(\w*_?)(key|name|path|prop(erty)?|option|setting|var(iable)?))$/i;
const SECTION_NAME = /^[$_]*section_?(name)?$/i;
/** C has no words for on and off, so only the type that a row names tells that 1 is on. */
const SWITCH = /[bB]ool|BOOL|set_flag|YNO|YESNO/;

export function textIn({ term }: Cell, passage: Passage): string | undefined {
  const isWorkedOut = term.kind === 'name' || term.kind === 'member' || term.kind === 'operation';
  return wrappedText(term) ?? (isWorkedOut ? textOf(passage.valueOf(term)) : undefined);
}

/** `names` are those of the parameters. */
export function cellsOf({ given, named = [] }: TermOf<'call'>, names: string[] = []): Cell[] {
  return [
    ...given.map((term, index) => ({ name: names[index], term })),
    ...named.map(({ key, value }) => ({ name: stringOf(key), term: value })),
  ];
}

/** The row that these cells make, if they have a key. That is the cell named for one, or else an early text. */
export function rowOf(cells: Cell[], passage: Passage, call?: TermOf<'call'>): Row[] {
  const section = cells.find(({ name = '' }) => SECTION_NAME.test(name));
  const mayBeKey = (each: Cell): boolean => each !== section && !isDefaultName(each.name);
  const cell =
    cells.find((each) => mayBeKey(each) && KEY_NAME.test(each.name ?? '')) ??
    cells.slice(0, 3).find((each) => mayBeKey(each) && textIn(each, passage) !== undefined);
  const [above, name] = [section, cell].map((each) => each && keyIn(textIn(each, passage)));
  if (!cell || !name || name.length < 2) return [];
  const others = cells.filter((each) => each !== cell);
  return [{ key: above ? `${above}.${name}` : name, at: cell.term, cells, others, passage, call }];
}

export function offerOf({ key, at, cells, passage, call }: Row, given: Default): Offer {
  const aliases = cells.flatMap((each) => (/alias/i.test(each.name ?? '') && keyIn(textIn(each, passage))) || []);
  const isSwitch = [call, ...cells.map(({ term }) => term)].some((term) => SWITCH.test(lastName(term)));
  return {
    names: [key, ...aliases],
    site: passage.scope.site(at),
    default: given,
    ...(isSwitch && { type: 'boolean' }),
  };
}

/** What the name in a cell means, unless it is in capitals as a constant is. */
export function namedIn({ term }: Cell, passage: Passage): Passage[] {
  const name = lastName(addressed(term) ?? term);
  return passage.isC && term.kind !== 'call' && /[a-z]/.test(name) ? passage.meaning(name) : [];
}

export function choicesOf(cells: Cell[], passage: Passage): Choice[] {
  return cells.map((cell) => namedIn(cell, passage).flatMap(choicesIn)).find(({ length }) => length > 0) ?? [];
}

/** The default that a row states, or that the store which it names starts with. `column` may hold it without a name. */
export function defaultOfRow({ key, cells, others, passage, call }: Row, column = -1): Default | undefined {
  const choices = choicesOf(others, passage);
  const stated = others.find(({ name }) => isDefaultName(name)) ?? cells[column];
  if (stated) return typedDefault(stated.term, passage, key, choices);
  if (!passage.isC) return undefined;
  const address = others.find((cell) => addressed(cell.term) && choicesOf([cell], passage).length === 0);
  // A function may be given its store by reference, and a macro the bare name of a field.
  const isMacro = /^[A-Z_]+$/.test(lastName(call));
  const passed = (call ? others : []).flatMap(({ term }) =>
    isMacro && term.kind === 'name' ? { root: '', fields: term.name, passage } : (storeOf(term, passage) ?? []),
  );
  const store = storeOf(address?.term, passage) ?? storeFor(key, passed);
  return store && defaultIn(store, key, choices);
}
