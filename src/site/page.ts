import { createHash } from 'node:crypto';
import { count } from '../base/words.js';
import { VERDICTS, type Verdict } from '../claims/reading.js';
import { byCause, linesWords, staleNameWords, stalestFirst } from '../report/guide-words.js';
import { newerRelease, VERDICT_SIGNS, versionWords } from '../report/status-words.js';
import type { StoredGuide } from '../snapshot/guides.js';
import type { Snapshot, WatchedVersion } from '../snapshot/snapshot.js';
import { versionIn } from '../snapshot/versions.js';
import { caveats, isOverdue, lastLooked, troublesNote } from './caveats.js';
import { latestChanges, timeline } from './changes.js';
import { claimsGrid } from './claims.js';
import { disputedElsewhere, elsewhereCard } from './disputed.js';
import { FEED_FILE } from './feed.js';
import { anchor, day, Html, type HtmlContent, html, link } from './html.js';
import { claimLinks, claimsAtPin, pinCard } from './pin.js';
import { STYLE } from './style.js';
import { trackedTable } from './tracked.js';
import { atTodaysPin, type WatchView } from './view.js';

/** Should upstream text ever get past the escaping, the browser still runs and loads nothing. */
const POLICY = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'`;

const LEGEND: Record<Verdict, string> = {
  contradicted: 'The evidence disagrees with itself.',
  unknown: 'Some evidence could not be read.',
  fails: 'The evidence agrees that it is untrue.',
  absent: 'We looked, and nothing says it.',
  'docs-only': 'Only the docs say it.',
  holds: 'More than the docs supports it.',
};

/** The whole status page, as one file. */
export function renderPage(stored: WatchView[], now: Date): string {
  const views = stored.map(atTodaysPin);
  const legend = VERDICTS.map(
    (verdict) =>
      html`<div><dt><span class="badge ${verdict}">${VERDICT_SIGNS[verdict]} ${verdict}</span></dt><dd>${LEGEND[verdict]}</dd></div>`,
  );
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>stilltrue: ${views.map(({ name }) => name).join(', ')}</title>
<link rel="alternate" type="application/atom+xml" title="Changes" href="${FEED_FILE}">
<style>${new Html(STYLE)}</style>
</head>
<body>
<header class="top"><h1>stilltrue</h1><p>Is what the docs say still true of the release you run?</p>
<a href="${FEED_FILE}">Atom feed</a></header>
<main>
${views.length > 1 && html`<nav aria-label="Watches"><ul>${views.toSorted(wrongFirst).map((view) => indexItem(view, now))}</ul></nav>`}
${views.map((view) => watchArticle(view, now))}
</main>
<footer><h2>Verdicts</h2><dl>${legend}</dl></footer>
</body>
</html>
`.source;
}

function wrongFirst(a: WatchView, b: WatchView): number {
  const isWrong = ({ snapshot }: WatchView): number => Number(Boolean(snapshot && claimsAtPin(snapshot).wrong.length));
  return isWrong(b) - isWrong(a);
}

function indexItem(view: WatchView, now: Date): Html {
  const { name, snapshot, damage, failure } = view;
  const { wrong = [], unknown = [] } = snapshot ? claimsAtPin(snapshot) : {};
  const elsewhere = snapshot ? disputedElsewhere(snapshot) : [];
  const newer = snapshot && newerRelease(snapshot) && versionIn(snapshot, 'latest')?.name;
  const problems = snapshot?.troubles.length ?? 0;
  const staleGuides = snapshot?.guides?.filter(({ stale }) => stale > 0).length ?? 0;
  const changed = snapshot?.reports.findLast(({ events }) => events.length > 0);
  const flag = (tone: Verdict, words: string): Html =>
    html`<span class="badge ${tone}">${VERDICT_SIGNS[tone]} ${words}</span> `;
  return html`<li><a href="#${anchor(name)}">${name}</a> <span>${[
    (damage ?? failure) ? flag('fails', 'not succeeding') : !snapshot && flag('unknown', 'never checked'),
    wrong.length > 0 && [
      flag('contradicted', `${wrong.length} contradicted or failing at the pin`),
      html`<span class="ids">${claimLinks(name, wrong, 3)}</span> `,
    ],
    unknown.length > 0 && flag('unknown', `${unknown.length} unknown at the pin`),
    elsewhere.length > 0 && flag('contradicted', `${elsewhere.length} at other versions`),
    staleGuides > 0 && flag('fails', count(staleGuides, 'stale guide')),
    problems > 0 && flag('unknown', count(problems, 'problem')),
    isOverdue(view, now) && flag('unknown', 'no recent check'),
    newer && html`<span class="badge news">${newer} is out</span>`,
  ]}</span> <small>${changed ? html`changed ${day(changed.date)}` : snapshot && 'no change seen'}</small></li>`;
}

function watchArticle(view: WatchView, now: Date): Html {
  const { name, snapshot, watch } = view;
  const body: HtmlContent = snapshot && [
    html`<div class="cards">${pinCard(name, snapshot)}${latestChanges(name, snapshot)}${elsewhereCard(name, snapshot)}</div>`,
    troublesNote(snapshot),
    guidesTable(snapshot),
    claimsGrid(name, snapshot),
    trackedTable(snapshot),
    timeline(name, snapshot),
  ];
  return html`<article id="${anchor(name)}">
<header><h2>${name} <span class="soft">${snapshot?.repo ?? watch?.repo}</span></h2>
${snapshot && html`<ul class="versions">${snapshot.versions.map((version) => versionItem(version, view))}</ul>`}
<p class="looked">${lastLooked(view)}</p></header>
${caveats(view, now)}
${body}
</article>
`;
}

function versionItem(version: WatchedVersion, { checkedAs }: WatchView): Html {
  const lack = checkedAs && version.roles.includes('release') ? 'not checked yet' : 'could not be read';
  const commit = version.commit ? html`<span class="id">${version.commit.slice(0, 8)}</span>` : lack;
  return html`<li>${versionWords(version)} <span class="soft">${commit}</span></li>`;
}

/** The watch's guides, each with the lines to rewrite. */
function guidesTable({ guides = [] }: Snapshot): HtmlContent {
  if (guides.length === 0) return undefined;
  return html`<section><h3>Guides</h3><table class="tracked">
<thead><tr><th scope="col">Guide</th><th scope="col">At ${guides[0]?.version}</th></tr></thead>
${stalestFirst(guides).map(guideRow)}</table></section>`;
}

function guideRow({ file, release, stale, coverage: { names, checked }, lines }: StoredGuide): Html {
  const causes = byCause(lines).map(
    (each) => html`<small>${link(linesWords(each.lines), each.url ?? undefined)}: ${staleNameWords(each)}</small>`,
  );
  const [tone, words] =
    stale > 0
      ? ['fails', `✗ ${stale} stale`]
      : names > 0 && checked === names
        ? ['holds', '✓ no stale name']
        : ['unknown', '? unknown'];
  return html`<tbody><tr><th scope="row"><b>${file}</b> for ${release}
${causes}</th>
<td class="delivery"><span class="badge ${tone}">${words}</span> <small>${names > 0 ? `${checked} of ${names} names checked` : 'no names found'}</small></td></tr></tbody>
`;
}
