import { sha256 } from '../base/digest.js';
import type { ReportEntry, Snapshot } from '../snapshot/snapshot.js';
import { REPORTS_SHOWN } from './changes.js';
import { eventList } from './events.js';
import { anchor, type Html, html } from './html.js';
import type { WatchView } from './view.js';

export const FEED_FILE = 'feed.xml';

interface FeedEntry {
  name: string;
  snapshot: Snapshot;
  report: ReportEntry;
}

/**
 * An Atom feed with an entry for each report. Its links are relative and its ids come from the reports, so it needs
 * no address of its own, and a reader sees nothing twice when the site moves.
 */
export function renderFeed(views: WatchView[]): string {
  const entries = (which: (reports: ReportEntry[]) => ReportEntry[]): FeedEntry[] =>
    views
      .flatMap(({ name, snapshot }) =>
        snapshot ? which(snapshot.reports).map((report) => ({ name, snapshot, report })) : [],
      )
      .sort((a, b) => Date.parse(b.report.date) - Date.parse(a.report.date) || b.report.number - a.report.number);
  const newest = entries((reports) => reports.slice(-REPORTS_SHOWN));
  // The oldest baseline names the feed, since adding a watch does not change it.
  const oldest = entries((reports) => reports.slice(0, 1)).at(-1);
  return html`<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>${uuid(`feed ${oldest?.report.id}`)}</id>
<title>stilltrue: ${views.map(({ name }) => name).join(', ')}</title>
<updated>${newest[0]?.report.date ?? new Date(0).toISOString()}</updated>
<author><name>stilltrue</name></author>
<link rel="self" href="${FEED_FILE}"/>
<link rel="alternate" type="text/html" href="index.html"/>
${newest.map(entry)}</feed>
`.source;
}

function entry({ name, snapshot, report }: FeedEntry): Html {
  return html`<entry>
<id>${uuid(`report ${report.id}`)}</id>
<title>${name}: ${report.title}</title>
<updated>${report.date}</updated>
<link rel="alternate" type="text/html" href="index.html#${anchor(name, 'report', report.number)}"/>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">${eventList(report, snapshot)}</div></content>
</entry>
`;
}

/** A UUID of version 8, the kind that an application derives for itself. */
function uuid(name: string): string {
  return sha256(name).replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, 'urn:uuid:$1-$2-8$3-8$4-$5');
}
