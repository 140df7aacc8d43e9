import { lastName, stringOf, type Term } from '../../code/terms.js';
import { literalOf } from '../../code/values.js';
import { type Default, flagName } from '../setting.js';
import { keyedOffers } from './calls.js';
import { defaultIn } from './first-values.js';
import { habit, type Offer, speaksOfSettings, UNTRACED } from './habit.js';
import { keyedArms } from './parsers.js';
import { type Passage, termsBelow, type Write } from './passages.js';
import {
  type Cell,
  cellsOf,
  choicesOf,
  defaultOfRow,
  MANY_ROWS,
  namedIn,
  offerOf,
  type Row,
  rowOf,
  textIn,
} from './rows.js';
import { isDefaultName, parameterNames } from './signatures.js';
import { type Store, storeFor, storesIn } from './stores.js';

const TABLE = /=\s*\{[^;]{0,2000}?[{(][^";]{0,200}"[a-zA-Z]/;
/** A handler with more keys is a parser of its own, so a key that it lacks is not stored there. */
const MOST_KEYS_OF_HANDLER = 5;

/** In C the arrays of structs count beside the calls, since a table often lists a key whose default a call gives. */
export const keyedRows = habit('keyed-calls', (passages) => [
  ...keyedOffers(passages),
  ...passages.matching(TABLE).flatMap((passage) => passage.contents.writes.flatMap((each) => offersOf(each, passage))),
]);

/** A cell has the name of the struct's field, where the program declares that. */
function rowsOf({ type, value }: Write, passage: Passage): Row[] {
  if (value.kind !== 'list') return [];
  const declared = passage.all.evaluator.types.of(type, passage.scope);
  const fields = declared.kind === 'list' && declared.of.kind === 'struct' ? declared.of.fields : [];
  // A struct may hold the array.
  const held = declared.kind === 'list' ? [] : value.items.flatMap((each) => (each.kind === 'list' ? each.items : []));
  return [...value.items, ...held].flatMap((row) => {
    if (row.kind === 'record')
      return rowOf(
        row.entries.map(({ key, value: term }) => ({ name: stringOf(key), term })),
        passage,
      );
    // A macro that takes a default counts among the calls.
    if (row.kind === 'call' && row.given.length > 2 && !parameterNames(row, passage).some(isDefaultName))
      return rowOf(cellsOf(row), passage, row);
    if (row.kind !== 'list' || row.items.every(({ kind }) => kind === 'list')) return [];
    const cells = row.items.flatMap((item, index): Cell[] => {
      const inner = item.kind === 'list' || item.kind === 'record' ? termsBelow(item) : [item];
      return inner.map((term) => ({ name: inner.length === 1 ? fields[index]?.name : undefined, term }));
    });
    return rowOf(cells, passage);
  });
}

function offersOf(table: Write, passage: Passage): Offer[] {
  const rows = rowsOf(table, passage);
  const cells = rows[0]?.cells.map(({ term }) => term) ?? [];
  const title = passage.code(table).split('=')[0]?.slice(-100) ?? '';
  const isOfGetopt = /\boption\b/.test(title);
  if (rows.every((row) => row.cells.length === 4) && (isOfGetopt || /_argument$/.test(lastName(cells[1])))) {
    return rows.map((row) => {
      const letter =
        textIn(row.cells[3] as Cell, passage)
          ?.match(/^\w$/)
          ?.map(flagName) ?? [];
      // A struct of the program's own may serve its config file too.
      const names = [`--${row.key}`, ...letter, ...(isOfGetopt ? [] : [row.key])];
      return { ...offerOf(row, defaultOfRow(row) ?? handledDefault(row) ?? UNTRACED), names };
    });
  }
  const cellNames = cells.map((term) => lastName(term) || passage.code(term).replace(/".*"/s, '')).join(' ');
  const isOfConfig = /conf|cfg/i.test(cellNames);
  const isParsed = /parse/i.test(cellNames) || /conf[^/]*$/i.test(passage.file.path);
  const isOfKeywords = /kw|keyword/i.test(title) && isParsed && cells.every((term) => !/\s/.test(stringOf(term) ?? ''));
  if (!isOfConfig && !isOfKeywords && !speaksOfSettings(title.replace(/flags?|env/gi, ''))) return [];
  const column = defaultColumn(rows);
  const defaults = rows.map((row) => defaultOfRow(row, column) ?? handledDefault(row));
  const offers = rows.map((row, index) => offerOf(row, defaults[index] ?? UNTRACED));
  if (defaults.some(Boolean)) return offers;
  if (/deprecated|obsolete|ignored/i.test(title)) {
    // A row that names no successor is there so that its key is passed over.
    const isRenaming = rows.some(({ others }) => others.some(({ term }) => term.kind !== 'literal' || stringOf(term)));
    return offers.map((each) => ({ ...each, deprecated: each.names, retired: isRenaming ? undefined : 'ignored' }));
  }
  // A table in which no row leads to a default or a store mostly holds the choices of one setting.
  return isOfConfig && cells.length > 2 && /conf|cfg/i.test(title) ? offers : [];
}

/** The default of what a row's function stores, or the `case` for the letter or constant at either end of it. */
function handledDefault({ key, others, passage, call }: Row): Default | undefined {
  if (call) return undefined;
  const handlers = others.flatMap((cell) => namedIn(cell, passage)).filter(({ func }) => func);
  const stores = handlers.flatMap((handler) => {
    const arms = keyedArms(handler);
    const own = arms.find(({ keys }) => keys.includes(key))?.arm.body;
    return storesIn(own ?? (arms.length <= MOST_KEYS_OF_HANDLER ? handler.body : []), handler);
  });
  const inCases = [others.at(-1), others[0]].flatMap((cell) => (cell ? storesOfCase(cell.term, passage) : []));
  const store = storeFor(key, [...stores, ...inCases]);
  return store ? defaultIn(store, key, choicesOf(others, passage)) : handlers.length > 0 ? UNTRACED : undefined;
}

/** The stores in the branches of a `switch` in the same file that are for this letter or constant. */
function storesOfCase(token: Term, passage: Passage): Store[] {
  const written = passage.code(token);
  if (!/^([A-Za-z_]\w{2,}|'\w')$/.test(written) || !passage.file.text.includes(`case ${written}`)) return [];
  return passage.all.matching(new RegExp(`case ${written} ?:`), [passage.file]).flatMap((around) => {
    const isFor = (term: Term | undefined): boolean =>
      term?.kind === 'operation' &&
      (term.operator === '==' ? around.code(term) === written : term.operands.some(isFor));
    return around.contents.arms.flatMap(({ arm }) => (isFor(arm.condition) ? storesIn(arm.body, around) : []));
  });
}

/** Where no cell is named for the default, it is the one column of short literals that vary from row to row. */
function defaultColumn(rows: Row[]): number | undefined {
  const cells = rows.length < MANY_ROWS ? [] : (rows[0]?.cells ?? []);
  const [column, other] = [...(cells.some(({ name }) => name) ? [] : cells).keys()].filter((index) => {
    const values = rows.flatMap(({ cells: own, at, passage }) => {
      const term = own[index]?.term;
      const isPlain = term && term !== at && (term.kind === 'literal' || /DEF/.test(lastName(term)));
      return isPlain && literalOf(passage.valueOf(term)) && !/^"\S+ \S+ |^'/.test(passage.code(term))
        ? passage.code(term)
        : [];
    });
    const { size } = new Set(values);
    return values.length >= rows.length * 0.7 && size > Math.max(4, rows.length / 5) && size < rows.length * 0.9;
  });
  return other === undefined ? column : undefined;
}
