import type { Snapshot } from '../snapshot/snapshot.js';
import { blocks, bullets, text } from './markdown.js';
import { evidenceSection, statusHead, statusTables } from './status-markdown.js';

/** What could not be read, and since when. */
export function troublesSection({ troubles }: Snapshot): string | undefined {
  const lines = troubles.map(
    ({ source, message, since }) => `${source}, since ${since.slice(0, 10)}: ${text(message)}`,
  );
  return lines.length > 0 ? `## Could not be read\n\n${bullets(lines)}` : undefined;
}

/** `reports/NAME/README.md`: the present status, and the list of reports. */
export function renderOverview(snapshot: Snapshot): string {
  const reports = snapshot.reports.map(({ date, title, file }) => `${date.slice(0, 10)}: [${text(title)}](${file})`);
  return blocks(
    `# ${text(snapshot.watch)}`,
    statusHead(snapshot, snapshot.checked),
    troublesSection(snapshot),
    statusTables(snapshot),
    `## Reports\n\n${bullets(reports.reverse())}`,
    evidenceSection(snapshot),
  );
}
