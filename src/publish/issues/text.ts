import { clip } from '../../base/words.js';
import { describeChange } from '../../report/describe.js';
import { reportTitle } from '../../report/event-words.js';
import { gatherEvents } from '../../report/events.js';
import { blocks, bullets, code, link, text } from '../../report/markdown.js';
import { troublesSection } from '../../report/overview.js';
import { evidenceSection, statusHead, statusTables } from '../../report/status-markdown.js';
import { printable } from '../../report/terminal.js';
import type { Change, ReportEntry } from '../../snapshot/snapshot.js';
import type { Outbox } from '../destination.js';
import { fit } from '../fit.js';
import type { Issue, IssueText } from './client.js';
import { reportMarker, statusMarker } from './marker.js';

export const BODY_CHARS = 65_536;
/** GitHub takes 256, and Gitea 255. */
const TITLE_CHARS = 255;
const REPORTS_LISTED = 20;

export interface LinkedOutbox extends Outbox {
  /** The address under which the repository's files are shown. */
  files: string;
}

/** The part of a report that no issue has told yet, and the issues that told the rest. */
export interface Untold {
  changes: Change[];
  toldIn: Issue[];
}

export function statusText(outbox: LinkedOutbox, issueUrl: (entry: ReportEntry) => string | undefined): IssueText {
  const { snapshot } = outbox;
  const reports = snapshot.reports
    .slice(-REPORTS_LISTED)
    .map((entry) => `${entry.date.slice(0, 10)}: ${link(text(entry.title), issueUrl(entry))}`);
  const body = blocks(
    statusMarker(snapshot),
    statusHead(snapshot, snapshot.checked),
    'stilltrue edits this issue in place, and opens another when something changes.',
    troublesSection(snapshot),
    statusTables(snapshot),
    `## Latest reports\n\n${bullets(reports.reverse())}`,
    evidenceSection(snapshot),
  );
  return { title: title(snapshot.watch, `status of ${snapshot.repo}`), body: fitted(body, 'README.md', outbox) };
}

export async function reportText(
  outbox: LinkedOutbox,
  entry: ReportEntry,
  { changes, toldIn }: Untold,
): Promise<IssueText> {
  const { snapshot } = outbox;
  const list = bullets(changes.map((change) => describeChange(change, { name: text, literal: code, item: code })));
  const stored = await outbox.read(entry.file);
  const report = stored?.replaceAll('\r\n', '\n').replace(/^# .*\n+/, '');
  const earlier = toldIn.map(({ number, url }) => link(`issue ${number}`, url)).join(', ');
  const body = blocks(
    reportMarker(snapshot, entry),
    earlier && `Part of this report was told in ${earlier}, by a run whose state was not kept. What is new:`,
    (earlier || !report) && list,
    report,
  );
  const headline = earlier ? reportTitle(gatherEvents(changes), snapshot) : entry.title;
  return { title: title(snapshot.watch, headline), body: fitted(body, entry.file, outbox) };
}

/**
 * An issue's title. Mentions and references in it come from upstream and are broken up, except for a leading number.
 */
function title(watch: string, headline: string): string {
  const inert = (raw: string): string =>
    printable(raw).replace(/@(?=\w)|(?<!^)#(?=\d)|\bGH-(?=\d)|:(?=\/\/)/gi, '$&\u2060');
  return clip(`${inert(watch)}: ${inert(headline)}`, TITLE_CHARS);
}

function fitted(body: string, file: string, { files, pathOf }: LinkedOutbox): string {
  const path = pathOf(file);
  const url = `${files}/${path.split('/').map(encodeURIComponent).join('/')}`;
  return fit(body, BODY_CHARS, `This is cut to fit an issue. The whole is in ${link(code(path), url)}.`);
}
