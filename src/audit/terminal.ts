import { posix } from 'node:path';
import { clip, count } from '../base/words.js';
import type { Side } from '../prose/sentences.js';
import { joinParagraphs, printable, problemLines } from '../report/terminal.js';
import type { AuditResult } from './audit.js';
import type { Coverage } from './coverage.js';
import type { Finding } from './finding.js';

export function renderAudit(result: AuditResult, withSuspected = false): string {
  const proven = result.findings.filter(({ confidence }) => confidence === 'proven');
  const suspected = result.findings.length - proven.length;
  const tally = [
    count(proven.length, 'proven finding'),
    suspected > 0 && `${suspected} suspected${withSuspected ? '' : ' (--suspected shows them)'}`,
    result.mended && `${result.mended.length} mended`,
    result.since && `new since ${result.since.ref} (${result.since.older} older left out)`,
    result.dismissed.length > 0 && `${result.dismissed.length} dismissed`,
  ];
  const scope = `${count(result.pages, 'page')}${result.problems.length > 0 ? ' that could be read' : ''}`;
  const { coverage, readme } = result;
  const heading = `${result.watch} at ${result.version}, ${scope}${readme ? ` and ${readme}` : ''}`;
  // A count of no findings would reassure, where next to nothing was looked at.
  const findings =
    coverage.tooLittle && result.findings.length === 0 && !result.mended?.length
      ? []
      : [`${tally.filter(Boolean).join(', ')}.`];
  const paragraphs = [
    [`${heading}: ${coverageWords(coverage)}`, ...findings, ...result.notices].map(printable),
    ...(withSuspected ? result.findings : proven).map((finding) => findingLines(finding, result.docs?.folder)),
    (result.mended ?? []).flatMap(({ edits = [] }) =>
      edits.map(({ file, line, from, to }) => printable(`Mended ${file}:${line}: ${from} → ${to}`)),
    ),
    withSuspected ? uncomparedLines(coverage, result.docs?.folder) : [],
    problemLines(result.problems),
  ];
  return joinParagraphs(paragraphs);
}

function coverageWords({ statements, agreeing, stated, others, tooLittle }: Coverage): string {
  const compared =
    statements > 0
      ? `${statements} of ${count(stated, 'stated default')} compared, and ${agreeing} agreed.`
      : `No default was compared${stated > 0 ? `, though the docs state ${stated}` : ''}.`;
  const also = Object.entries(others).map(([what, amount]) => `${what} ${amount}`);
  return `${tooLittle ?? compared}${also.length > 0 ? ` Also checked: ${also.join(', ')}.` : ''}`;
}

function uncomparedLines({ uncompared }: Coverage, folder = ''): string[] {
  const lines = uncompared.map(({ page, line, name, reason }) =>
    printable(`${posix.join(folder, page)}${line ? `:${line}` : ''} ${name ? `${name}: ` : ''}${reason}`),
  );
  return lines.length > 0
    ? [`${count(lines.length, 'stated default was', 'stated defaults were')} not compared:`, ...lines]
    : [];
}

/** `folder` is where the docs lie in the repository, so that a page's path opens from its top as a source file's does. */
function findingLines({ id, summary, docs, against, commit, doubt, edits }: Finding, folder?: string): string[] {
  const side = (label: string, { quote, url, where, line }: Side): string[] => [
    `  ${label}  ${printable(clip(quote, 200))}`,
    `           ${printable(url ?? (line ? `${where}:${line}` : where))}`,
  ];
  return [
    printable(summary),
    ...side('docs   ', folder ? { ...docs, where: posix.join(folder, docs.where) } : docs),
    ...side('against', against),
    ...(commit ? [`  since    ${commit.slice(0, 8)}`] : []),
    ...(edits ?? []).slice(0, 1).map(({ from, to }) => `  mend     ${printable(`${from} → ${to}`)}`),
    `  id       ${id}${doubt ? ` (suspected: ${printable(doubt)})` : ''}`,
  ];
}
