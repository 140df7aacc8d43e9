import type { Repository } from '../git/repository.js';
import { diffSpans, type Edits, type Span, spanKey } from './edits.js';

/** How many more times each line stands in a file after a change than before it. Moved lines cancel out. */
export type Lines = Map<string, number>;

export interface FilePatch {
  lines: Lines;
  /** The unchanged lines next to the changed ones. */
  context: Set<string>;
}

export type Patch = Map<string, FilePatch>;

/** Bounds the text that is held at once. */
const FILES_PER_PROCESS = 1500;
const FLAGS = ['--patch', '--unified=2', '--full-index', '--no-ext-diff', '--no-textconv'];

/** The patches by `spanKey`, after one fetch for all their blobs. One is left out if the clone lacks a blob of it. */
export async function readPatches(repository: Repository, wanted: [Span, Edits][]): Promise<Map<string, Patch>> {
  const patches = new Map<string, Patch>();
  const distinct = [...new Map(wanted.map((each) => [spanKey(each[0]), each])).values()];
  const ids = [...new Set(distinct.flatMap(([, edits]) => blobsOf(edits)))];
  if (ids.length === 0) return patches;
  await repository.blobs.prefetch(ids);
  const lacking = new Set(await repository.blobs.lacking(ids));
  const batches: Span[][] = [];
  let files = FILES_PER_PROCESS;
  for (const [span, edits] of distinct.filter(([, edits]) => blobsOf(edits).every((id) => !lacking.has(id)))) {
    if (files >= FILES_PER_PROCESS) {
      batches.push([]);
      files = 0;
    }
    batches.at(-1)?.push(span);
    files += edits.size;
  }
  for (const batch of batches) {
    const texts = await diffSpans(repository, batch, FLAGS);
    for (const [index, span] of batch.entries()) {
      // A piece of a string keeps all of it in memory, unless it is copied.
      patches.set(spanKey(span), structuredClone(parsePatch(texts[index] ?? '')));
    }
  }
  return patches;
}

function blobsOf(edits: Edits): string[] {
  return [...edits.values()].flatMap(({ before, after, submodule }) =>
    submodule ? [] : [before ?? [], after ?? []].flat(),
  );
}

function parsePatch(text: string): Patch {
  const sections = text.split('\ndiff --git ').slice(1);
  return new Map(
    sections.map((section) => [/^"?a\/([^\n]*?)"? "?b\/\1"?\n/.exec(section)?.[1] ?? '', parseFile(section)]),
  );
}

function parseFile(section: string): FilePatch {
  const start = section.indexOf('\n@@');
  // A binary file has no lines, so its blob ids stand in for them.
  const [, before = '', after = ''] = /^index (\w+)\.\.(\w+)/m.exec(section) ?? [];
  const rows = start >= 0 ? section.slice(start).split('\n') : [`-${before}`, `+${after}`];
  const file: FilePatch = { lines: new Map(), context: new Set() };
  for (const row of rows) {
    const line = row.slice(1).replace(/\s+/g, '');
    if (line && row[0] === ' ') file.context.add(line);
    else if (line && (row[0] === '+' || row[0] === '-')) addLine(file.lines, line, row[0] === '+' ? 1 : -1);
  }
  if (file.lines.size > 0) return file;
  // A change of order or indentation alone shows in which line follows which.
  for (const [sign, times] of [
    ['+', 1],
    ['-', -1],
  ] as const) {
    const side = rows.filter((row) => row[0] === ' ' || row[0] === sign).map((row) => row.slice(1));
    for (const [index, line] of side.entries()) addLine(file.lines, `${side[index - 1]}\n${line}`, times);
  }
  return file;
}

function addLine(lines: Lines, line: string, times: number): void {
  const total = (lines.get(line) ?? 0) + times;
  if (total === 0) lines.delete(line);
  else lines.set(line, total);
}

/** The lines of these files together, wherever each one stands. */
export function linesOf(patch: Patch, paths: Iterable<string>): Lines {
  const lines: Lines = new Map();
  for (const path of paths) for (const [line, times] of patch.get(path)?.lines ?? []) addLine(lines, line, times);
  return lines;
}

/** The share of `lines` that `other` changes in the same direction (1), or in the opposite one (-1). */
export function share(lines: Lines, other: Lines, direction: 1 | -1): number {
  // Any two changes have lone brackets in common.
  const worded = [...lines].filter(([line]) => /[\p{L}\p{N}]/u.test(line));
  let [total, common] = [0, 0];
  for (const [line, times] of worded.length > 0 ? worded : lines) {
    total += Math.abs(times);
    common += Math.min(Math.abs(times), Math.max(0, (other.get(line) ?? 0) * direction * Math.sign(times)));
  }
  return total === 0 ? 0 : common / total;
}

/** Whether `other` changes these files at the places where `patch` does, and not merely in the same words. */
export function samePlace(patch: Patch, other: Patch, paths: string[]): boolean {
  const kept = paths.flatMap((path) =>
    [...(patch.get(path)?.context ?? [])].map((line) => other.get(path)?.context.has(line)),
  );
  return kept.filter(Boolean).length * 2 >= kept.length;
}
