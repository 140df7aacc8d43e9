import { folded, wordsOfName } from '../../code/names.js';
import { lastName, pathOf, type Statement, type Term } from '../../code/terms.js';
import { literalOf } from '../../code/values.js';
import { contentsOf, type Passage, type Write } from './passages.js';

/** The variable or field in which a program keeps a setting. */
export interface Store {
  /** What holds it, such as `config` in `config->log.level`. It is empty where only the field is known. */
  root: string;
  /** Such as `log.level`. It is empty for a plain variable. */
  fields: string;
  passage: Passage;
  /** It is given the number or text that users type, times this. */
  scale?: number;
}

const CONVERTS = /^(ato(i|l+|f)|strto(u?l+|d)|\w*strdup)$/;
const NEGATIVE = /^(no|not|disabled?|skip|without|ignore)$/;

export const nameOf = ({ root, fields }: Store): string => fields.split('.').at(-1) || root;

/** The `a.b` of `&a.b` or of `offsetof(T, a.b)`. */
export function addressed(term: Term | undefined): Term | undefined {
  if (term?.kind === 'call') return /offset/i.test(lastName(term)) ? term.given.at(-1) : undefined;
  const isAddress = term?.kind === 'operation' && term.operator === '+' && term.operands.length === 1;
  return isAddress ? term.operands[0] : undefined;
}

/** The store that a term names, or has the address of. */
export function storeOf(term: Term | undefined, passage: Passage): Store | undefined {
  const path = pathOf(addressed(term) ?? term);
  if (path && term?.kind === 'call') return { root: '', fields: path, passage };
  const [root, ...fields] = path?.replace(/^this\./, '').split('.') ?? [];
  if (!root || (root === path && passage.isLocal(root)) || /^[A-Z][A-Z\d_]+$/.test(fields.at(-1) ?? root))
    return undefined;
  return { root, fields: fields.join('.'), passage };
}

/** 1 for `atoi(text)`, and 1024 for `atoi(text) * 1024`. */
function scaleOf(term: Term, passage: Passage): number | undefined {
  if (term.kind === 'call') return CONVERTS.test(lastName(term)) ? 1 : undefined;
  const [amount, factor] = term.kind === 'operation' && term.operator === '*' ? term.operands : [];
  const times = factor && literalOf(passage.valueOf(factor));
  const inner = amount && times?.kind === 'number' ? scaleOf(amount, passage) : undefined;
  return inner && times?.kind === 'number' ? inner * Number(times.number) : undefined;
}

/** The stores that some code writes what it reads to. There are none where it scales that in some other way. */
export function storesIn(body: Statement[], passage: Passage): Store[] {
  const { writes, calls, terms } = contentsOf(body);
  const isOperation = (term: Term, operators: RegExp): boolean =>
    term.kind === 'operation' && term.operands.length > 1 && operators.test(term.operator);
  const converted = writes.flatMap(({ target, value }) => {
    const [store, scale] = [storeOf(target, passage), scaleOf(value, passage)];
    return store && scale ? { ...store, scale } : [];
  });
  if (converted.length === 1 && writes.length === 1) return converted;
  if (terms.some((term) => isOperation(term, /^(\*|<<|\/)$/))) return [];
  // Where each of several words gives the store a constant of its own, users never type the number that it holds.
  const coded = writes.filter(({ value }) => /^(-\d+|[2-9]|[A-Z][A-Z\d]*_\w+)$/.test(passage.code(value)));
  const isCoded = ({ target }: Write): boolean =>
    coded.filter((each) => pathOf(each.target) === pathOf(target)).length > 1;
  // Nor do they type the place at which their word stands in a table, or the number beside it.
  const compared = calls.flatMap((call) => (/cmp|eq/i.test(lastName(call)) ? passage.code(call) : [])).join();
  const isLookedUp = ({ value }: Write): boolean => {
    const [, place, row] = /^(?:([A-Za-z_]\w*)|(\w+\[\w+\]\.)\w+)$/.exec(passage.code(value)) ?? [];
    return place ? compared.includes(`[${place}]`) : row !== undefined && compared.includes(row);
  };
  // Beside code that takes the value, `given = true` only notes that there was one.
  const takesValue = calls.some(({ given }) =>
    given.some((term) => /^(optarg|val(ue)?|arg)$/.test(pathOf(term) ?? '')),
  );
  const isNote = ({ value, conditions }: Write): boolean =>
    takesValue && conditions.length === 0 && /^(true|1)$/.test(passage.code(value));
  const plain = writes.filter(
    (each) => !isOperation(each.value, /^[|&^+-]$/) && ![isCoded, isLookedUp, isNote].some((test) => test(each)),
  );
  const setters = calls.flatMap(({ callee }): Store[] => {
    const [, first, rest] = /^set_?([A-Za-z])(\w*)/.exec(callee.kind === 'name' ? callee.name : '') ?? [];
    return first ? [{ root: first.toLowerCase() + rest, fields: '', passage }] : [];
  });
  const written = [...plain.map(({ target }) => target), ...terms.filter(addressed)];
  return [...written.flatMap((term) => storeOf(term, passage) ?? []), ...setters];
}

/** The store that is named most like the key. One that is all that the code fills in may have any name. */
export function storeFor(key: string, stores: Store[]): Store | undefined {
  const alike = stores.filter((each) => likeness(key, each) > 0).sort((a, b) => likeness(key, b) - likeness(key, a));
  return alike[0] ?? (stores.length === 1 && stores[0]?.scale ? stores[0] : undefined);
}

/** How many words of a key stand in the name of a store. A store that says the opposite has none. */
function likeness(key: string, store: Store): number {
  const [ours, theirs] = [wordsOfName(key), wordsOfName(store.fields || store.root)];
  if (ours.some((word) => NEGATIVE.test(word)) !== theirs.some((word) => NEGATIVE.test(word))) return 0;
  // A count of things is not the setting that adds one.
  if (theirs.some((word) => /^(num|count|len)$/.test(word)) && !/num|count|len|max|size|thread|range/i.test(key))
    return 0;
  const inKey = theirs.filter((word) => word.length > 1 && folded(key).includes(word.replace(/s$/, ''))).length;
  const inStore = ours.filter((word) => word.length > 2 && folded(nameOf(store)).includes(word)).length;
  return inKey + inStore - (inKey > 0 ? theirs.length / 10 : 0);
}
