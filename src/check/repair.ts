import { messageOf, type Problem, UsageError } from '../base/errors.js';
import { replaceFile } from '../base/replace-file.js';
import { readUserFile } from '../base/user-file.js';
import { count } from '../base/words.js';
import { type Move, movesOf } from '../claims/moves/moves.js';
import type { Reading } from '../claims/reading.js';
import { columns, joinParagraphs, printable, problemLines } from '../report/terminal.js';
import type { Moved } from '../watch/name-places.js';
import type { Watch } from '../watch/watch.js';
import { readAfresh, type StateOptions } from './read-afresh.js';

export interface RepairOptions extends StateOptions {
  /** Say what would be written, and leave the watch as it is. */
  dryRun?: boolean;
}

/** What `repair --json` prints. */
export interface RepairResult {
  watch: string;
  file: string;
  moves: Move[];
  /** Evidence that is found at one version, and missing at a later one with no sure new place. */
  lost: { claim: string; evidence: string; version: string }[];
  problems: Problem[];
  dryRun: boolean;
}

/** Names in the watch file each place that evidence has moved to. Its claims keep their history. */
export async function repair(watch: Watch, options: RepairOptions = {}): Promise<RepairResult> {
  const { status, problems } = await readAfresh(watch, watch.claims, options);
  const dryRun = options.dryRun ?? false;
  const result: RepairResult = {
    watch: watch.name,
    file: watch.file,
    moves: movesOf(status.claims),
    lost: [],
    problems,
    dryRun,
  };
  const moved: Moved[] = [];
  for (const [position, claim] of watch.claims.entries()) {
    for (const [index, evidence] of claim.evidence.entries()) {
      const readings = status.versions.flatMap(({ name }): (Reading & { version: string })[] => {
        const reading = status.claims[position]?.at[name]?.evidence[index];
        return reading ? [{ ...reading, version: name }] : [];
      });
      const places = new Map(readings.flatMap(({ movedTo, place }) => (movedTo && place ? [[movedTo, place]] : [])));
      if (places.size > 0) moved.push({ claim, index, places: [...places.values()] });
      const lost = readings.find(({ stance }, at) => stance === 'missing' && readings[at - 1]?.quote !== undefined);
      if (lost && ('file' in evidence || 'page' in evidence) && !evidence.refutes) {
        result.lost.push({ claim: claim.id, evidence: lost.label, version: lost.version });
      }
    }
  }
  if (moved.length > 0 && !dryRun) await write(watch.file, moved);
  return result;
}

async function write(file: string, moved: Moved[]): Promise<void> {
  const { namePlaces } = await import('../watch/name-places.js');
  const text = namePlaces(await readUserFile(file, { keepBom: true }), moved);
  await replaceFile(file, text).catch((error: unknown) => {
    throw new UsageError(`${file} cannot be written: ${messageOf(error)}`);
  });
}

export function renderRepair({ file, moves, lost, problems, dryRun }: RepairResult): string {
  const where = printable(file);
  const done = `${where} ${dryRun ? 'would name' : 'now names'} ${count(moves.length, 'new place')}:`;
  return joinParagraphs([
    moves.length > 0
      ? [done, ...columns(moves.map(({ claim, from, to }) => [claim, `${from} → ${to}`]))]
      : [`${where}: no move was found${problems.length > 0 ? ' in what could be read' : ''}.`],
    lost.length > 0
      ? [
          'No sure new place was found for these. To see candidates, run: stilltrue check --explain CLAIM',
          ...columns(lost.map(({ claim, evidence, version }) => [claim, `${evidence}, at ${version}`])),
        ]
      : [],
    problemLines(problems),
  ]);
}
