import { clip, count } from '../base/words.js';
import { consequence } from '../report/consequence.js';
import { describeChange } from '../report/describe.js';
import type { Change, ReportEntry, Snapshot } from '../snapshot/snapshot.js';
import { firstOfEach } from './first-of-each.js';
import { anchor, type Content, day, type Html, html, link } from './html.js';

/** How many of a watch's reports the timeline and the feed hold. */
export const REPORTS_SHOWN = 50;
const SUBJECTS_SHOWN = 3;

/** Words the changes of one snapshot. */
function sentences({ tracked }: Snapshot): (change: Change) => Html {
  const urls = new Map(tracked.map(({ number, url }) => [`#${number}`, url]));
  return (change) => {
    // Markup is held back while the sentence is made, so that all the rest of it is escaped, whatever its origin.
    const held: Html[] = [];
    const hold = (markup: Html): string => `\0${held.push(markup) - 1}\0`;
    const words = describeChange(change, {
      name: (text) => hold(html`<b>${text}</b>`),
      literal: (text) => hold(html`<code>${clip(text, 120) || '(empty)'}</code>`),
      item: (reference) => hold(html`<b>${link(reference, urls.get(reference))}</b>`),
    });
    return html`${words.split('\0').map((part, index) => (index % 2 ? held[Number(part)] : part))}`;
  };
}

export function changeList({ changes }: ReportEntry, snapshot: Snapshot): Html {
  if (changes.length === 0) return html`<p>The first check, which later ones are compared with.</p>`;
  const sentence = sentences(snapshot);
  return html`<ul>${changes.map((change) => html`<li>${sentence(change)}</li>`)}</ul>`;
}

/** The most urgent change of each subject in the last report, and what it means at the pin. */
export function latestChanges(name: string, snapshot: Snapshot): Html {
  const report = snapshot.reports.at(-1);
  if (!report?.changes.length) {
    return html`<section class="card"><h3>What changed</h3>
<p class="soft">No change has been seen${snapshot.troubles.length > 0 && ' in what could be read'} since the first check${report && html`, on ${day(report.date)}`}.</p></section>`;
  }
  const sentence = sentences(snapshot);
  const items = firstOfEach(report.changes, ({ subject }) => subject)
    .slice(0, SUBJECTS_SHOWN)
    .map((change) => html`<li>${sentence(change)}<small>${meaningToday(change, snapshot)}</small></li>`);
  const more = report.changes.length - items.length;
  return html`<section class="card"><h3>What changed <span class="soft">on ${day(report.date)}</span></h3>
<ul class="rows">${items}</ul>
${more > 0 && html`<p><a href="#${anchor(name, 'report', report.number)}">${count(more, 'more change')}</a></p>`}
</section>`;
}

function meaningToday(change: Change, snapshot: Snapshot): string {
  const isOver = change.kind === 'unreadable' && !snapshot.troubles.some(({ source }) => source === change.subject);
  return isOver ? 'It has been read again since.' : consequence(change, snapshot);
}

export function timeline(name: string, snapshot: Snapshot): Content {
  const reports = snapshot.reports.slice(-REPORTS_SHOWN).reverse();
  const older = snapshot.reports.length - reports.length;
  const items = reports.map(
    (report) => html`<li>${day(report.date)}<details><summary>${report.title}</summary>
<div id="${anchor(name, 'report', report.number)}">${changeList(report, snapshot)}</div></details></li>`,
  );
  return html`<section><h3>Timeline</h3><ol class="timeline">${items}</ol>
${older > 0 && html`<p class="soft">And ${count(older, 'older report')} in <code>reports/${name}/</code>.</p>`}
</section>`;
}
