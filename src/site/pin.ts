import { count } from '../base/words.js';
import type { JudgedClaim, Verdict } from '../claims/reading.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { versionIn } from '../snapshot/versions.js';
import { claimLink, isDisputed } from './claims.js';
import { disputedClaims, disputedList } from './disputed.js';
import { type HtmlContent, html } from './html.js';

const IDS_SHOWN = 8;

/** The claims that could not be judged at the pin. */
export function unknownAtPin(snapshot: Snapshot): JudgedClaim[] {
  return withVerdict(snapshot, 'unknown');
}

function withVerdict(snapshot: Snapshot, verdict: Verdict): JudgedClaim[] {
  const pin = versionIn(snapshot, 'release')?.name ?? '';
  return snapshot.claims.filter(({ at }) => (at[pin]?.verdict ?? 'unknown') === verdict && !at[pin]?.notRechecked);
}

/** What is wrong at the release that the reader runs, and how much is not known there. */
export function pinCard(name: string, snapshot: Snapshot): HtmlContent {
  const { claims } = snapshot;
  if (claims.length === 0) return undefined;
  const pin = versionIn(snapshot, 'release')?.name ?? '';
  const wrong = disputedClaims(snapshot).atPin;
  const unknown = unknownAtPin(snapshot);
  const notRechecked = claims.filter(({ at }) => at[pin]?.notRechecked && !isDisputed(at[pin]));
  const share = (some: JudgedClaim[]): string => `${some.length} of ${count(claims.length, 'claim')}`;
  const idList = (label: string, some: JudgedClaim[]): HtmlContent => {
    const links = some.slice(0, IDS_SHOWN).map((claim, index) => [index > 0 && ', ', claimLink(name, claim, claim.id)]);
    const more = some.length > IDS_SHOWN && ` and ${some.length - IDS_SHOWN} more`;
    return some.length > 0 && html`<p><b>${label}: ${share(some)}.</b> <span class="soft">${links}${more}</span></p>\n`;
  };
  const absent = withVerdict(snapshot, 'absent');
  // Where no claim has any evidence, there is nothing reassuring to say.
  const sawAny = unknown.length + absent.length < claims.length;
  const tone = wrong.length > 0 ? 'bad' : unknown.length > 0 || !sawAny ? 'warn' : 'holds';
  return html`<section class="card pin ${tone}"><h3>At ${pin}, which you run</h3>
${wrong.length > 0 && html`<p><b>Contradicted or failing: ${share(wrong)}.</b></p>`}
${idList('Unknown', unknown)}${idList('Not rechecked', notRechecked)}${idList('No evidence found', absent)}
${wrong.length > 0 ? disputedList(name, wrong, snapshot) : sawAny && noneWrong(claims.length - unknown.length, claims.length)}
</section>`;
}

function noneWrong(judged: number, all: number): HtmlContent {
  const among = `${count(judged, 'claim')}${judged < all ? ' that could be judged' : ''}`;
  return html`<p>Of ${among}, none is contradicted or fails.</p>`;
}
