import { compareValues } from '../base/compare-values.js';
import { groupBy, without } from '../base/lists.js';
import { folded, wordsOfName } from '../code/names.js';
import type { Upstream } from '../upstream/upstream.js';
import { type ChangedLines, sourceAmong, usesOfConstants } from './changed-lines.js';
import type { SpanFiles } from './hear.js';
import type { ValueLine } from './value-lines.js';
import { constantIn, literalOf } from './value-lines.js';
import { isForSettings } from './witnesses/in-files.js';

/** A name whose value in the code has changed. Whether it is a setting is for the witnesses to say. */
export interface Moved {
  names: string[];
  old: ValueLine;
  now: ValueLine;
  /** It is one of several arguments, and may be a limit rather than the default. */
  isInRow: boolean;
  /** It has several words, and may be a help text. */
  isProse?: boolean;
  /** Where both could be worked out. */
  values?: { before: string | null; after: string | null };
}

const BLANK = /^(|false|0|\[\])$/;

/** The values that changed, and the names that take them through a constant. */
export async function movedValues(upstream: Upstream, lines: ChangedLines, files: SpanFiles): Promise<Moved[]> {
  const { before, after } = lines;
  const [oldValue, newValue] = [workOut(before.values), workOut(after.values)];
  const byName = (lines: ValueLine[]): Map<string, ValueLine[]> =>
    groupBy(lines, ({ names }) => folded(names.at(-1) ?? ''));
  const added = byName(after.values);
  const moved = [...byName(before.values)].flatMap(([name, removed]) =>
    paired(removed, added.get(name) ?? []).flatMap(([old, now]) => compared(old, now, oldValue, newValue)),
  );

  const isConstant = ({ now, names: [name = ''] }: Moved): boolean => !now.isLookup && constantIn(name) !== undefined;
  const constants = new Map(moved.filter(isConstant).map((each) => [each.names[0] ?? '', each]));
  const paths = new Set([...constants.values()].map(({ now }) => now.path));
  const near = sourceAmong([...files.news, ...files.shared]).filter(
    ({ path }) => isForSettings(path) || paths.has(path),
  );
  const uses = await usesOfConstants(upstream, near, [...constants.keys()]);
  const throughConstants = uses.flatMap((use) => {
    const name = constantIn(use.written) ?? '';
    const constant = constants.get(name);
    const { isLookup, isVariable } = use;
    return constant && !isBound(name, use)
      ? { ...constant, names: use.names, now: { ...constant.now, isLookup, isVariable, isInRun: true } }
      : [];
  });
  // `DEFAULT_MAX_SIZE` names its setting.
  const byOwnName = [...constants].flatMap(([name, each]) => {
    const words = wordsOfName(name).filter((word) => !/^(default|config)$/.test(word));
    return /default/i.test(name) ? { ...each, names: [words.join('_')], now: { ...each.now, isInRun: true } } : [];
  });
  // A `case` deals with an option that was given.
  const isPlace = ({ now, values }: Moved): unknown =>
    (isForSettings(now.path) && !/^(case|when)\b/.test(now.blocks[0] ?? '')) || (now.isInTable && values);
  const direct = moved.filter((each) => each.now.isLookup || isPlace(each));
  return [...direct, ...throughConstants, ...byOwnName];
}

/** After `if (size > MAX_SIZE)`, the line `size = MAX_SIZE` cuts down what the user gave, and is no default. */
function isBound(constant: string, { blocks: [guard = ''] }: ValueLine): boolean {
  return /\bif\b/.test(guard) && new RegExp(String.raw`(?<!-)[<>]=?\s*(\w+(\.|::))*${constant}\b`).test(guard);
}

type WorkOut = (written: string) => string | null | undefined;

/** Works values out with the constants that these lines define. */
function workOut(lines: ValueLine[]): WorkOut {
  const constants = new Map(lines.map(({ names, written }) => [names.at(-1), written]));
  return (written) => literalOf(constants.get(constantIn(written) ?? '') ?? written);
}

/** Each old line of a name with the one new line that took its place. A line that only moved has none. */
function paired(removed: ValueLine[], added: ValueLine[]): [ValueLine, ValueLine][] {
  const own = (lines: ValueLine[], others: ValueLine[]): ValueLine[] =>
    without(lines, others, ({ args }) => args.join().replaceAll(' ', ''));
  const [olds, news] = [own(removed, added), own(added, removed)];
  return olds.flatMap((old): [ValueLine, ValueLine][] => {
    const beside = news.filter(({ path, blocks }) => path === old.path && blocks[0] === old.blocks[0]);
    const elsewhere = news.filter(
      ({ path, isLookup }) => olds.length === 1 && (path === old.path || (isLookup && old.isLookup)),
    );
    const [now, other] = beside.length > 0 ? beside : elsewhere;
    return now && !other ? [[old, now]] : [];
  });
}

const isHelp = (arg: string): boolean => /^["'].* .* /.test(arg);
const isLiteral = (arg: string): boolean => !isHelp(arg) && typeof literalOf(arg) === 'string';

/** In a row of a table, the default is the one literal that changed. A row with no literal has a constant for it. */
function changedArgument({ args: olds }: ValueLine, { args: news }: ValueLine): number | undefined {
  if (olds.length !== news.length || news.length === 1) return 0;
  const changed = [...olds.keys()].filter((at) => olds[at] !== news[at]);
  const differing = changed.filter((at) => !isHelp(news[at] ?? ''));
  if (differing.length === 0 && changed.length === 1) return changed[0];
  const isOwn = (at: number): boolean => [olds[at], news[at]].some((arg = '') => isLiteral(arg));
  const [at, other] = olds.some(isLiteral) && news.some(isLiteral) ? differing.filter(isOwn) : differing;
  return other === undefined ? at : undefined;
}

function compared(old: ValueLine, now: ValueLine, oldValue: WorkOut, newValue: WorkOut): Moved[] {
  const at = changedArgument(old, now);
  // One variable may be given what is looked up under another name.
  const isAnother = old.isLookup && now.isLookup && folded(old.names[0] ?? '') !== folded(now.names[0] ?? '');
  if (at === undefined || isAnother) return [];
  const [was = '', is = ''] = [old.args[at], now.args[at]];
  const [before, after] = [oldValue(was), newValue(is)];
  const names = [...new Set([...now.names, ...old.names])];
  if (was === is && before === after) return [];
  // A row may have the setting's other name too.
  if (names.some((name) => [before, after].some((value) => folded(value ?? '') === folded(name)))) return [];
  if (now.args.length > 1 && old.args.length === now.args.length && isHelp(is))
    return before && after ? [{ names, old, now, isInRow: false, isProse: true, values: { before, after } }] : [];
  // A table that gives its defaults as text gives its limits and switches as numbers.
  const isSoleText =
    [was, is].every((arg) => /^"(\d+|[a-z\d][\w.-]+)"$/.test(arg)) &&
    now.args.filter((arg) => arg.includes('"')).length === 1;
  const isInRow =
    !isSoleText && now.args.filter((arg) => !arg || isLiteral(arg)).length > 1 && (at > 0 || !now.isLookup);
  if (before === undefined || after === undefined) {
    // Most such lines only pass a value on. One holds a default if it has a literal or a constant of its own.
    const skeleton = (written: string): string => written.replace(/\b(\d[\d._]*|true|false|[A-Z][A-Z\d_]{2,})\b/g, '');
    const isPair = now.args.length === 1 && now.quote.startsWith('{"');
    const hasOwnValue = now.args.length === 1 && old.blocks[0] === now.blocks[0] && !BLANK.test(before ?? after ?? '');
    return !isPair && (hasOwnValue || skeleton(was) === skeleton(is)) ? [{ names, old, now, isInRow }] : [];
  }
  const isSame =
    compareValues({ value: before ?? '' }, { value: after ?? '' }) === 'equal' ||
    [before, after].every((each) => BLANK.test(each ?? '')) ||
    [before, after].sort().join() === '1,true';
  return isSame ? [] : [{ names, old, now, isInRow, values: { before, after } }];
}
