import { nearest } from '../base/words.js';
import { claimsGrid, trackedTable, versionsLine } from '../report/status-markdown.js';
import { type Knowledge, Unchecked } from './knowledge.js';
import type { Edit } from './lines.js';
import { didYouMean, GuideMistake } from './mistake.js';
import type { Block, Guide } from './parse.js';
import { Outgrown, type Scope, templateScope } from './scope.js';
import { renderTemplate } from './template.js';

const READY: Record<string, (knowledge: Knowledge) => string> = {
  claims: (knowledge) =>
    claimsGrid({ ...knowledge.status, claims: knowledge.watch.claims.map(({ id }) => knowledge.claim(id)) }),
  tracked: (knowledge) =>
    trackedTable({ ...knowledge.status, tracked: knowledge.watch.track.map(({ number }) => knowledge.item(number)) }),
};

export interface RenderedBlock {
  block: Block;
  /** What belongs between the block's comments, or why that cannot be said. */
  output: Edit | Unchecked | Outgrown;
}

/** `checked` is the date of the snapshot. */
export async function renderBlocks(guide: Guide, knowledge: Knowledge, checked: string): Promise<RenderedBlock[]> {
  const rendered: RenderedBlock[] = [];
  let scope: Scope | undefined;
  for (const block of guide.blocks) {
    const place = { file: guide.file, line: block.line };
    const name = block.template.trim();
    const ready = Object.hasOwn(READY, name) ? READY[name] : undefined;
    if (!ready && /^[\w -]*$/.test(name)) {
      const names = Object.keys(READY);
      const hint = didYouMean(
        nearest(name.split(' ')[0] ?? '', names),
        `name ${names.join(' or ')}, or write a template`,
      );
      throw new GuideMistake(place, `there is no ready block "${name}"; ${hint}`);
    }
    try {
      scope ??= templateScope(knowledge, checked);
      const markdown = ready
        ? `${ready(knowledge)}\n\n${provenance(knowledge, checked)}`
        : await renderTemplate(block.template, scope, place);
      rendered.push({ block, output: { start: block.start, end: block.end, text: laidOut(markdown, block) } });
    } catch (error) {
      if (!(error instanceof Unchecked || error instanceof Outgrown)) throw error;
      rendered.push({ block, output: error });
    }
  }
  return rendered;
}

function provenance(knowledge: Knowledge, checked: string): string {
  // A table of another pin or branch than the watch's is not the one that the writer asked for.
  for (const role of ['release', 'branch'] as const) knowledge.version(role);
  return `${versionsLine(knowledge.status)} Checked on ${checked.slice(0, 10)}.`;
}

/** Blank lines keep the output apart from the comments in every Markdown dialect. */
function laidOut(markdown: string, { indent, newline }: Block): string {
  const output = markdown.trim();
  return (output ? ['', ...output.split(/\r\n?|\n/), ''] : [])
    .map((line) => `${line ? indent + line : indent.trimEnd()}${newline}`)
    .join('');
}
