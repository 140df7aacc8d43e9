import { UsageError } from '../base/errors.js';
import { inMiB, LIMITS } from '../base/limits.js';
import { once } from '../base/once.js';
import { clip } from '../base/words.js';
import type { Role } from '../upstream/git/versions.js';
import type { Share } from './assign.js';
import { type RenderedBlock, renderBlocks } from './blocks.js';
import { isStale, type JudgedFact, judgeFacts } from './judge.js';
import { Lines, type Replacement, replaced } from './lines.js';
import { type SnapshotLookup, Unchecked } from './lookup.js';
import { unbound } from './mentions.js';
import { GuideMistake } from './mistake.js';
import { type Guide, parseGuide } from './parse.js';
import type { GuideResult, StaleFact, StatedFact } from './result.js';
import { StaleBlock } from './scope.js';

interface ReviewOptions {
  share: Share;
  /** Where to judge the facts that name no role; by default at the pin. */
  at?: Role;
  /** Regenerate the managed blocks. */
  write?: boolean;
  /** Update the stated facts that are stale. */
  accept?: boolean;
}

/** One guide as it will be saved, and what there is to say of it. */
export type Review = { guide: Guide } & Pick<
  GuideResult,
  'facts' | 'stale' | 'unchecked' | 'accepted' | 'unbound' | 'blocks'
>;

/** Compares a guide with what is known. It writes nothing, and its line numbers are those of the rewritten guide. */
export async function review(
  saved: Guide,
  lookup: SnapshotLookup,
  checked: string,
  asked: ReviewOptions,
): Promise<Review> {
  const judged = judgeFacts(saved, lookup, asked.at, asked.share);
  const rendered = await renderBlocks(saved, lookup, checked, asked.share);
  const outdated = rendered.map(({ output }) =>
    output instanceof Error || output.text === saved.text.slice(output.start, output.end) ? undefined : output,
  );
  if (asked.write) await assertContained(saved, rendered);
  const edits: Replacement[] = [
    ...(asked.write ? outdated.flatMap((edit) => edit ?? []) : []),
    ...(asked.accept
      ? judged
          .filter(isStale)
          .flatMap(({ fact, answer: { written } }) => (written === undefined ? [] : { ...fact, text: written }))
      : []),
  ];
  const guide = edits.length > 0 ? await reparse(replaced(saved.text, edits), saved.file) : saved;

  const { file } = guide;
  const moved = new Map(saved.bindings.map((binding, index) => [binding, guide.bindings[index] ?? binding]));
  const opening = openings(guide);
  const stated = ({ binding, fact }: JudgedFact): StatedFact => {
    const { line, commentLine } = moved.get(binding) ?? binding;
    return { file, line, commentLine, fact: fact.name, stated: fact.stated };
  };
  const stale = judged.filter(isStale).map((each): StaleFact => {
    const { now, version, evidence, written } = each.answer;
    const refused = written === undefined && 'id' in each.fact ? { refused: needsRepair(each.fact.id) } : {};
    return { ...stated(each), now, version, text: opening(stated(each).line), evidence, ...refused };
  });
  const result: Review = {
    guide,
    facts: judged.length,
    stale: stale.filter(({ refused }) => refused || !asked.accept),
    accepted: stale.filter(({ refused }) => !refused && asked.accept),
    unchecked: judged.flatMap((each) =>
      each.answer instanceof Unchecked ? [{ ...stated(each), reason: each.answer.message }] : [],
    ),
    unbound: unbound(guide, lookup),
    blocks: [],
  };
  for (const [index, { block, output }] of rendered.entries()) {
    const { line } = guide.blocks[saved.blocks.indexOf(block)] ?? block;
    const where = { file, line, commentLine: line };
    if (output instanceof Unchecked) {
      result.unchecked.push({ ...where, fact: 'block', stated: 'its last output', reason: output.message });
    } else if (output instanceof StaleBlock) {
      const { fact, stated: needed, now } = output;
      result.stale.push({ ...where, fact, stated: needed, now, version: null, text: '', evidence: [] });
    }
    const status =
      output instanceof Error ? 'kept' : !outdated[index] ? 'current' : asked.write ? 'written' : 'outdated';
    result.blocks.push({ file, line, status });
  }
  return result;
}

/**
 * Why `--accept` refuses a fact whose evidence is lost: stated as `absent`, it would stay true whatever the value
 * became.
 */
function needsRepair(id: string): string {
  return `its evidence is lost, so the watch needs repair: see "stilltrue check --explain ${id}". If it is gone for good, state its verdict by hand`;
}

/** Output that ends its block early, or hides its end, would let the next run overwrite the writer's own text. */
async function assertContained({ file }: Guide, rendered: RenderedBlock[]): Promise<void> {
  for (const { block, output } of rendered) {
    if (output instanceof Error) continue;
    assertFits(output.text, file);
    const bare = output.text.replace(new RegExp(`^${block.indent}|^${block.indent.trimEnd()}$`, 'gm'), '');
    const alone = await parseGuide(`<!-- stilltrue:begin -->\n${bare}<!-- stilltrue:end -->`, file).catch(() => {});
    if (alone?.blocks.length !== 1) {
      throw new GuideMistake(
        { file, line: block.line },
        'the output of this block holds a stilltrue comment, or leaves a code fence or comment open; mend its template',
      );
    }
  }
}

function reparse(text: string, file: string): Promise<Guide> {
  assertFits(text, file);
  return parseGuide(text, file);
}

function assertFits(text: string, file: string): void {
  if (Buffer.byteLength(text) <= LIMITS.userFileBytes) return;
  throw new UsageError(`${file}: it would grow past the limit of ${inMiB(LIMITS.userFileBytes)}; shorten its blocks`);
}

/** How the paragraph at a line starts, as the writer sees it in an editor. */
function openings({ text, passages }: Guide): (line: number) => string {
  const lines = new Lines(text);
  const lastLines = new Map(passages.map(({ line, lastLine }) => [line, lastLine]));
  return once((line: number) => {
    const source = text.slice(lines.start(line), lines.start((lastLines.get(line) ?? line) + 1));
    return clip(
      source
        .replace(/<!--.*?(-->|$)/gs, '')
        .replace(/\s+/g, ' ')
        .trim(),
      100,
    );
  });
}
