import { diffArrays } from 'diff';
import { Unreadable } from '../base/errors.js';
import { NameSearch, withoutComment } from '../code/search.js';
import type { Citation } from '../settings/setting.js';
import type { TreeEntry } from '../upstream/git/blobs.js';
import { inBatches } from '../upstream/source/in-batches.js';
import type { Upstream } from '../upstream/upstream.js';
import { blocksAround, guardOf } from './blocks.js';
import type { SpanFiles } from './hear.js';
import { constantIn, type Line, type ValueLine, valueLine } from './value-lines.js';
import { isForSettings, listed, witnessOf } from './witnesses/in-files.js';

/** What stands in lines that only one of two versions has. */
interface OwnLines {
  values: ValueLine[];
  /** The variables that they look up, and those without which the program stops. */
  variables: string[];
  required: (Citation & { name: string })[];
}

export interface ChangedLines {
  before: OwnLines;
  after: OwnLines;
  /** Those of the names that were asked for which stand in any changed line. */
  touched: string[];
}

export const ENTRY = /(^|\/)(main|index|server|app|cli|start|run|[\w-]*entrypoint)(\.\w+)?$/i;
const MAY_LOOK_UP = /env|\$\{|["'][\w.-]+["'](,|[)\]]+ ?[|?o.])/i;
const VARIABLE = /env\w*(?:\.(?:get|fetch)|::var)?(?:[([]\s*["']|\.)([A-Z][A-Z\d]*_[A-Z\d_]+)\b/i;
const CONSTANT = /^(#\s*define|(\w+ )*(const|final|static|val) |[A-Z][A-Z\d_]+ ?[:=]|default\w+ +=)/;

export const sourceAmong = (files: TreeEntry[]): TreeEntry[] =>
  files.filter(({ path }) => witnessOf(path)?.name === 'code');

/** Compares the source of two versions line by line. */
export function changedLines(upstream: Upstream, files: SpanFiles, names: string[]): Promise<ChangedLines> {
  const [olds, news] = [sourceAmong(files.olds), sourceAmong(files.news)];
  return upstream.access.cache.memo('changed-lines', [listed(olds), listed(news), names], async () => {
    const none = (): OwnLines => ({ values: [], variables: [], required: [] });
    const [before, after, touched, search] = [none(), none(), new Set<string>(), new NameSearch(names)];
    const newByPath = new Map(news.map((entry) => [entry.path, entry]));
    const oldPaths = new Set(olds.map(({ path }) => path));
    const add = (own: OwnLines, path: string, lines: string[], rows = [...lines.keys()]): void => {
      const codeAt = (row: number): string => withoutComment(lines[row] ?? '').trim();
      if (names.length > 0) for (const { name } of search.in(rows.map(codeAt).join('\n'))) touched.add(name);
      // A new file may be a new program, which nobody runs yet.
      const isPlace = isForSettings(path);
      const mayRequire = (isPlace || ENTRY.test(path)) && oldPaths.has(path);
      const mayTell = (line = ''): boolean =>
        isPlace || mayRequire || MAY_LOOK_UP.test(line) || CONSTANT.test(line.trimStart());
      for (const row of rows)
        if (mayTell(lines[row])) readLine(own, { path, lines, row, code: codeAt(row) }, isPlace, mayRequire);
    };
    const entries = [
      ...olds.flatMap((entry) => [entry, newByPath.get(entry.path) ?? []].flat()),
      ...news.filter(({ path }) => !oldPaths.has(path)),
    ];
    let old: string[] | undefined;
    for await (const [entry, text] of inBatches(upstream, entries, 'shipped')) {
      const lines = text instanceof Unreadable ? undefined : text.split('\n');
      const partner = newByPath.get(entry.path);
      if (!oldPaths.has(entry.path)) add(after, entry.path, lines ?? []);
      else if (!partner) add(before, entry.path, lines ?? []);
      else if (entry !== partner) old = lines;
      else if (old && lines) {
        const [removed, added] = ownRows(old, lines, isForSettings(entry.path));
        add(before, entry.path, old, removed);
        add(after, entry.path, lines, added);
      }
    }
    return { before, after, touched: [...touched] };
  });
}

/** Past so many edits, a file is as good as rewritten. */
const MOST_EDITS = 600;

/** The rows that only the old and only the new text has. Where equal lines abound, as among settings, their order counts. */
function ownRows(olds: string[], news: string[], isOrdered: boolean): [number[], number[]] {
  const trimmed = (lines: string[]): string[] => lines.map((line) => line.trim());
  const runs = isOrdered ? diffArrays(trimmed(olds), trimmed(news), { maxEditLength: MOST_EDITS }) : undefined;
  if (!runs) {
    let [head, tail] = [0, 1];
    const most = Math.min(olds.length, news.length);
    while (head < most && olds[head] === news[head]) head += 1;
    while (head + tail <= most && olds.at(-tail) === news.at(-tail)) tail += 1;
    const middle = (lines: string[]): string[] => lines.slice(head, lines.length - tail + 1);
    const [before, after] = [middle(olds), middle(news)];
    const lacking = (lines: string[], others: Set<string>): number[] =>
      [...lines.keys()].filter((at) => !others.has(lines[at] ?? '')).map((at) => head + at);
    return [lacking(before, new Set(after)), lacking(after, new Set(before))];
  }
  const rowsOf = (own: 'removed' | 'added', other: 'removed' | 'added'): number[] =>
    runs
      .flatMap((run) => (run[other] ? [] : run.value.map(() => run[own])))
      .flatMap((isOwn, row) => (isOwn ? row : []));
  return [rowsOf('removed', 'added'), rowsOf('added', 'removed')];
}

function readLine(own: OwnLines, line: Line, isInSettings: boolean, mayRequire: boolean): void {
  const { path, code, row } = line;
  if (code.length < 2 || code.length > 300) return;
  const name = mayRequire ? requiredBy(line) : undefined;
  if (name) own.required.push({ name, path, line: row + 1, quote: structuredClone(code) });
  const mayLookUp = MAY_LOOK_UP.test(code);
  const variable = mayLookUp ? VARIABLE.exec(code)?.[1] : undefined;
  if (variable && variable === variable.toUpperCase()) own.variables.push(structuredClone(variable));
  const isPlace = isInSettings || CONSTANT.test(code);
  const value = mayLookUp || isPlace ? valueLine(line) : undefined;
  if (value && (value.isLookup || value.isInTable || isPlace)) own.values.push(structuredClone(value));
}

const STARTS_UP = /\b(main|init|(load|read|parse|new|get|from|check|validate)_?(config(uration)?|settings|env\w*))\b/i;

/** The variable without which this line stops the program as it starts. */
function requiredBy({ lines, row, code }: Line): string | undefined {
  const inShell = /^\S*\s?"?\$\{([A-Z]\w+):?\?/.exec(lines[row] ?? '')?.[1];
  const end = /\b(if|unless)\b/.test(code) ? (lines[row]?.search(/\b(if|unless)\b/) ?? 0) : -1;
  const guard = end < 0 ? undefined : guardOf({ lines, row, end });
  if (!guard?.stops || guard.isOnPresence || !guard.isOutermost) return inShell;
  const [block] = blocksAround(lines, row);
  if (block && !STARTS_UP.test(block)) return undefined;
  const said =
    /\b([A-Z][A-Z\d]*_[A-Z\d_]+)\W* (environment variable )?(is required|must be (set|provided|given)|is (not set|missing))(?! (when|if|for|to|with)\b)/;
  return (VARIABLE.exec(code) ?? /-z "\$\{?([A-Z][A-Z\d]*_\w+)/.exec(code) ?? said.exec(guard.message))?.[1];
}

/** The lines of these files that give a name one of the constants. */
export async function usesOfConstants(
  upstream: Upstream,
  files: TreeEntry[],
  constants: string[],
): Promise<ValueLine[]> {
  if (constants.length === 0) return [];
  return upstream.access.cache.memo('constant-uses', [listed(files), constants], async () => {
    const [search, uses] = [new NameSearch(constants), [] as ValueLine[]];
    for await (const [{ path }, text] of inBatches(upstream, files, 'shipped')) {
      const hits = typeof text === 'string' ? search.in(text) : [];
      const lines = hits.length > 0 ? String(text).split('\n') : [];
      for (const { row, name } of hits) {
        const value = valueLine({ path, lines, row, code: withoutComment(lines[row] ?? '').trim() });
        if (value && constantIn(value.written) === name) uses.push(structuredClone(value));
      }
    }
    return uses;
  });
}
