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

const SPANS_PER_PROCESS = 250;
const FLAGS = ['--patch', '--unified=2', '--full-index', '--no-ext-diff', '--no-textconv'];

/** The patches by `spanKey`, after one fetch for all their blobs. One is left out if the clone lacks a blob of it. */
export async function readPatches(repository: Repository, wanted: [Span, Edits][]): Promise<Map<string, Patch>> {
  const patches = new Map<string, Patch>();
  const distinct = [...new Map(wanted.map((each) => [spanKey(each[0]), each])).values()];
  const ids = [...new Set(distinct.flatMap(([, edits]) => blobsOf(edits)))];
  if (ids.length === 0) return patches;
  await repository.blobs.prefetch(ids);
  const check = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--ignore-missing', '--stdin'];
  const present = new Set((await repository.git(check, { input: `${ids.join('\n')}\n` })).split('\n'));
  const spans = distinct.filter(([, edits]) => blobsOf(edits).every((id) => present.has(id))).map(([span]) => span);
  for (let start = 0; start < spans.length; start += SPANS_PER_PROCESS) {
    const batch = spans.slice(start, start + SPANS_PER_PROCESS);
    const texts = await diffSpans(repository, batch, FLAGS);
    for (const [index, span] of batch.entries()) patches.set(spanKey(span), parsePatch(texts[index] ?? ''));
  }
  return patches;
}

function blobsOf(edits: Edits): string[] {
  return [...edits.values()].flatMap(({ before, after, submodule }) =>
    submodule ? [] : [before ?? [], after ?? []].flat(),
  );
}

function parsePatch(text: string): Patch {
  const patch: Patch = new Map();
  for (const section of text.split('\ndiff --git ').slice(1)) {
    const path = /^"?a\/([^\n]*?)"? "?b\/\1"?\n/.exec(section)?.[1] ?? '';
    const file: FilePatch = { lines: new Map(), context: new Set() };
    const start = section.indexOf('\n@@');
    // A binary file has no lines, so its blob ids stand in for them.
    const body =
      start >= 0
        ? section.slice(start)
        : (/^index (\w+)\.\.(\w+)/m.exec(section)?.[0] ?? '').replace('index ', '-').replace('..', '\n+');
    for (const line of body.split('\n')) {
      const content = line.slice(1).replace(/\s+/g, '');
      if (!content) continue;
      if (line[0] === ' ') file.context.add(content);
      else if (line[0] === '+' || line[0] === '-') addLine(file.lines, content, line[0] === '+' ? 1 : -1);
    }
    patch.set(path, file);
  }
  return patch;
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
