import { posix } from 'node:path';
import { append, groupBy } from '../../base/lists.js';
import { cached } from '../../base/once.js';
import type { File } from '../../code/declaration.js';
import { namesIn } from '../../code/split.js';
import { lastName, pathOf, type Term, type TermOf } from '../../code/terms.js';
import type { Default } from '../setting.js';
import { typedDefault } from './choices.js';
import { habit, NONE, type Offer, speaksOfSettings, UNTRACED } from './habit.js';
import type { Passage, Passages } from './passages.js';
import { type Cell, cellsOf, defaultOfRow, MANY_ROWS, offerOf, type Row, rowOf } from './rows.js';
import { calledBy, isDefaultName, parameterNames, takingDefault } from './signatures.js';

const KEY = String.raw`(?:["'][a-zA-Z-][\w.:/-]*["']|:\w+|[\w.:]*[A-Z][A-Z\d]*_[A-Z\d_]+|[\w.]+ \+ "[\w.-]+"|[\w.]+Key|nameof\(\w+\))`;
/** A call whose first or second argument looks like a key, and that has more. Only Ruby needs no brackets. */
const [KEYED_CALL, KEYED_IN_RUBY] = ['[({]', '[({ ]'].map(
  (opening) =>
    new RegExp(String.raw`\b(\w+)(?:<[\w<>, .?]*>)?(?: (\w+))? ?${opening}\s*(?:[\w.>"&-]+,\s*)??${KEY}\s*,`, 'g'),
) as [RegExp, RegExp];
const GETTER = /^([gG]et|[rR]ead|fetch|value$)|_get/;
/** What these are given comes from a request or a document, and not from whoever runs the program. */
const NOT_SETTINGS =
  /\bSystem\b|request|query|header|json|cookie|session|\battr|metadata|\bnode\b|user_?(pref|setting|opt)|\$?(options|opts|args|params|attrib)\s*$/i;
const PUTS_DEFAULT =
  /\("[a-z][\w.-]*",.*\) *= *["\d]|[dD]efault\w*(\[["']|(\.|->)(put|set|emplace)\w*\()|\w[dD]efaults?\(\)\s*(const\s*)?\{/;
const FILLS_KEY = /\.(k|key|name) = "[a-z]/;
/** So many calls with a key make a function worth a look whatever it takes. */
const MANY_CALLS = 5;
const FEWEST_ROWS = 3;

/** Most programs have flags that are bits, and no settings. */
const isAboutSettings = (title: string): boolean => speaksOfSettings(title.replace(/flags?/gi, ''));

/** Settings that are declared or read by calls and macros, or by a function that fills in a table. */
export const keyedOffers = cached((passages: Passages): Offer[] => [
  ...passages.files.flatMap((file) => callsIn(file, passages)),
  ...passages.matching(FILLS_KEY).flatMap(filledObjects),
  ...passages.matching(PUTS_DEFAULT).flatMap(putDefaults),
]);

export const keyedCalls = habit('keyed-calls', keyedOffers);

/** The functions that a file may declare or read settings through, as far as its text tells. */
function wrappersIn({ text, path, language }: File, passages: Passages): string[] {
  const matches = [...text.matchAll(language.name === 'ruby' ? KEYED_IN_RUBY : KEYED_CALL)];
  const calls = matches.flatMap(([, first = '', second]) => (second ? [first, second] : first));
  const [isC, takers] = [language.name === 'cpp', takingDefault(passages)];
  const isWanted = ([name, { length }]: [string, string[]]): boolean =>
    takers.has(name) ||
    (/conf(?!igurable)|setting|param/i.test(name) && /\bdefault\w*(:| =) /i.test(text)) ||
    (GETTER.test(name) &&
      new RegExp(String.raw`(conf\w*|cfg|settings|prop\w*|prefs?)(\(\))?(\.|->|::)${name}\b`, 'i').test(text)) ||
    (isC && length >= MANY_CALLS && speaksOfSettings(posix.basename(path)) && !/cmp|print|log|err|warn/i.test(name)) ||
    (isC && /^[A-Z][A-Z_]+$/.test(name) && text.includes(`define ${name}(`));
  const enums = namesIn(text, /\benum (?:class )?(\w+)/g).filter((name) => takers.has(name));
  return [...[...groupBy(calls, (name) => name)].filter(isWanted).map(([name]) => name), ...enums];
}

function callsIn(file: File, passages: Passages): Offer[] {
  const names = wrappersIn(file, passages);
  // The members of an enum call its constructor without naming it.
  const hasEnum = file.language.name !== 'cpp' && /\benum /.test(file.text);
  const pattern = hasEnum ? /\(/ : new RegExp(String.raw`\b(${names.join('|')})\b`);
  const byTitle = new Map<string, Row[]>();
  for (const passage of names.length > 0 ? passages.matching(pattern, [file]) : []) {
    for (const call of passage.contents.calls.filter((each) => names.includes(lastName(each)))) {
      const [row] = rowOf(cellsOf(call, parameterNames(call, passage)), passage, call);
      if (row) append(byTitle, titleOf(call, passage), row);
    }
  }
  return [...byTitle].flatMap(([title, rows]) => {
    const [{ call, passage, cells }] = rows as [Row];
    const isRead = GETTER.test(lastName(call));
    const isList =
      passage.isC && !passage.func && rows.length >= MANY_ROWS && cells.some(({ name }) => isDefaultName(name));
    const around = passage.isC && rows.length >= FEWEST_ROWS ? passage.title : '';
    if (!isList && !isAboutSettings(`${title} ${around}`)) return [];
    if (isRead && NOT_SETTINGS.test(title.split(' ', 2).join(' '))) return [];
    return rows.flatMap((row) => {
      const given = defaultOfRow(row) ?? (isRead ? fallbackOf(row) : isDeclaration(row) && UNTRACED);
      return given ? { ...offerOf(row, given), isRead, program: row.passage.owner?.named?.name } : [];
    });
  });
}

/** The names that tell what a call is for: its own, that of what it is called on, and that of its class. */
function titleOf(call: TermOf<'call'>, passage: Passage): string {
  const name = lastName(call);
  const of = call.callee.kind === 'member' ? call.callee.of : undefined;
  const written = of && (of.kind !== 'call' || GETTER.test(name)) ? passage.code(of) : '';
  const receiver = written.slice(-60).replace(/\(.+\)|\s/gs, '');
  const declared = calledBy(call, passage);
  // A method with a short name may have a namesake in another class.
  const isOwn = /^(|\$?this|self|static|[A-Z]\w*)$/.test(receiver) || declared.length === 1 || name.length > 10;
  return `${name} ${receiver} ${isOwn ? (declared[0]?.title ?? '') : ''} ${passage.func ? '' : passage.title}`;
}

/** What `get("port", 80)` gives, where the function is not the program's own. A class or a function is no default. */
function fallbackOf({ key, others: [only, more], passage }: Row): Default | undefined {
  if (!only) return NONE;
  const isValue = !more && !only.name && only.term.kind !== 'function' && !/^[A-Z][a-z]/.test(lastName(only.term));
  return isValue ? typedDefault(only.term, passage, key) : undefined;
}

/** Whether a call without a default declares a setting all the same. Another constructor may be the one to take that. */
function isDeclaration({ call, others, passage }: Row): boolean {
  const name = lastName(call);
  const isOverload = /^[A-Z]\w*(Key|Option|Setting|Property)$/.test(name) && takingDefault(passage.all).has(name);
  return !passage.isC && (isOverload || others.some((cell) => cell.name));
}

function offersOf(rows: Row[]): Offer[] {
  const defaults = rows.map((row) => defaultOfRow(row));
  const offers = rows.map((row, index) => offerOf(row, defaults[index] ?? UNTRACED));
  return defaults.filter(Boolean).length >= FEWEST_ROWS ? offers : [];
}

/** Objects that a function fills in one field at a time: `a.port.key = "port"; a.port.default = 80`. */
function filledObjects(passage: Passage): Offer[] {
  const written = passage.contents.writes.map(({ target, value }) => ({ path: pathOf(target) ?? '', term: value }));
  const above = (path: string): string => path.replace(/\.\w+$/, '');
  const keyed = written.filter(({ path }) => /\.(k|key|name)$/.test(path));
  const owners = groupBy(keyed, ({ path }) => above(path));
  const objects = new Map<string, Cell[]>();
  for (const { path, term } of isAboutSettings(passage.title) ? written : []) {
    const owner = [above(path), above(above(path))].find((each) => owners.get(each)?.length === 1);
    if (owner) append(objects, owner, { name: path.slice(owner.length + 1), term });
  }
  return offersOf([...objects.values()].flatMap((cells) => rowOf(cells, passage)));
}

/** `options.set("port", "…") = "80"` anywhere, and `map["port"] = 80` or `map.put("port", 80)` among defaults. */
function putDefaults(passage: Passage): Offer[] {
  const { writes, calls } = passage.contents;
  const isOfDefaults = (holder: Term): boolean => /default/i.test(`${passage.name} ${passage.code(holder).slice(-40)}`);
  const assigned = writes.flatMap(({ target, value, conditions }) => {
    const isPut = target.kind === 'index' ? isOfDefaults(target.of) : /^set/.test(lastName(target));
    return isPut && 'given' in target && conditions.length === 0 ? [[...target.given.slice(0, 1), value]] : [];
  });
  const put = calls.filter(
    (call) =>
      /^(put|set(Property|Default)?|emplace|insert|setdefault)$/.test(lastName(call)) && isOfDefaults(call.callee),
  );
  const pairs = [...assigned, ...put.map(({ given }) => given)].filter(({ length }) => length === 2);
  const isNamed = isAboutSettings(passage.title) || writes.some(({ target }) => target.kind === 'call');
  const cellsIn = (pair: Term[]): Cell[] => pair.map((term, index) => ({ name: index ? 'default' : 'key', term }));
  return isNamed && pairs.length >= MANY_CALLS ? offersOf(pairs.flatMap((pair) => rowOf(cellsIn(pair), passage))) : [];
}
