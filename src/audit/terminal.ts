import { clip, count } from '../base/words.js';
import type { Side } from '../prose/sentences.js';
import { joinParagraphs } from '../report/paragraphs.js';
import { printable } from '../report/printable.js';
import type { AuditResult } from './audit.js';
import type { Finding } from './finding.js';

export function renderAudit(result: AuditResult, withSuspected = false): string {
  const proven = result.findings.filter(({ confidence }) => confidence === 'proven');
  const suspected = result.findings.length - proven.length;
  const tally = [
    count(proven.length, 'proven finding'),
    suspected > 0 && `${suspected} suspected${withSuspected ? '' : ' (--suspected shows them)'}`,
    result.dismissed.length > 0 && `${result.dismissed.length} dismissed`,
  ];
  const scope = `${count(result.pages, 'page')}${result.problems.length > 0 ? ' that could be read' : ''}`;
  const paragraphs = [
    [`${result.watch} at ${result.version}, ${scope}: ${tally.filter(Boolean).join(', ')}.`, ...result.notices].map(
      printable,
    ),
    ...(withSuspected ? result.findings : proven).map(findingLines),
    result.problems.length > 0
      ? ['Could not be read:', ...result.problems.map(({ source, message }) => `  ${source}: ${printable(message)}`)]
      : [],
  ];
  return joinParagraphs(paragraphs);
}

function findingLines({ id, summary, docs, against, doubt }: Finding): string[] {
  const side = (label: string, { quote, url, where, line }: Side): string[] => [
    `  ${label}  ${printable(clip(quote, 200))}`,
    `           ${printable(url ?? (line ? `${where}:${line}` : where))}`,
  ];
  return [
    printable(summary),
    ...side('docs   ', docs),
    ...side('against', against),
    `  id       ${id}${doubt ? ` (suspected: ${printable(doubt)})` : ''}`,
  ];
}
