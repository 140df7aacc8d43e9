import { resolve } from 'node:path';
import { type AnnotationLevel, annotation } from '../report/terminal.js';
import { shownPath } from './files.js';
import type { GuideLine } from './mistake.js';
import type { GuideResult } from './result.js';
import { divergenceWords, staleWords } from './terminal.js';

/** The workflow commands that make GitHub Actions show a result at its lines. It wants paths from `workspace`. */
export function annotations(result: GuideResult, workspace = '.'): string[] {
  const annotate = (level: AnnotationLevel, title: string, { file, line }: GuideLine, message: string): string =>
    annotation(level, { file: shownPath(resolve(file), workspace), line: String(line), title }, message);
  return [
    ...result.stale.map((each) => {
      const source = each.url ?? each.evidence.find(({ url }) => url)?.url;
      return annotate(
        'error',
        each.name ? 'Stale line' : 'Stale paragraph',
        each,
        `${staleWords(each)}${source ? ` (${source})` : ''}`,
      );
    }),
    ...result.unchecked.map((each) => annotate('warning', 'Unchecked', each, `${each.fact}: ${each.reason}`)),
    ...result.blocks
      .filter(({ status }) => status === 'outdated')
      .map((each) => annotate('warning', 'Block out of date', each, 'Run "stilltrue guide --write".')),
    ...result.translations.map((each) =>
      annotate('warning', 'Translation differs', { file: each.file, line: 1 }, divergenceWords(each)),
    ),
    ...result.unbound.map((each) =>
      annotate('notice', 'Rests on nothing', each, `It names ${each.mentions.join(', ')}.`),
    ),
  ];
}
