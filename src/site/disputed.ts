import { count } from '../base/words.js';
import { filledIn, isFound, type JudgedClaim, type Judgement, type Verdict } from '../claims/reading.js';
import { basisWords } from '../report/status-words.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { badge, valuesBeside } from './claims.js';
import { firstOfEach } from './first-of-each.js';
import { anchor, type Content, type Html, html } from './html.js';

const AGAINST: (Verdict | undefined)[] = ['contradicted', 'fails'];

/** An outage does not clear a claim, so the last known verdict counts too. */
function isDisputed(judgement: Judgement | undefined): boolean {
  return !judgement?.notRechecked && AGAINST.includes(judgement?.lastKnown ?? judgement?.verdict);
}

/** The claims that are contradicted or fail at some version, those at the pin first. */
export function disputedClaims({ claims, versions }: Snapshot): JudgedClaim[] {
  return [...new Set(versions.flatMap(({ name }) => claims.filter(({ at }) => isDisputed(at[name]))))];
}

function unknownClaims({ claims }: Snapshot): JudgedClaim[] {
  return claims.filter(({ at }) => Object.values(at).some(({ verdict }) => verdict === 'unknown'));
}

export function disputedCard(name: string, snapshot: Snapshot): Content {
  if (snapshot.claims.length === 0) return undefined;
  const disputed = disputedClaims(snapshot);
  if (disputed.length === 0) {
    const unknown = unknownClaims(snapshot).length;
    const words =
      unknown > 0 ? `None in what could be read, but ${count(unknown, 'claim')} could not be judged` : 'None';
    return html`<section class="card"><h3>Contradicted or failing</h3><p class="soft">${words}.</p></section>`;
  }
  return html`<section class="card disputed">
<h3>Contradicted or failing <span class="soft">${disputed.length} of ${count(snapshot.claims.length, 'claim')}</span></h3>
<ul class="rows">${disputed.map((claim) => disputedItem(name, claim, snapshot))}</ul></section>`;
}

function disputedItem(name: string, claim: JudgedClaim, { versions }: Snapshot): Html {
  const alike = new Map<string, { verdict: Html; values: Content; names: string[] }>();
  for (const version of versions) {
    const judgement = claim.at[version.name];
    if (!judgement || !isDisputed(judgement)) continue;
    const [verdict, values] = [badge(judgement), valuesBeside(claim, judgement)];
    const key = html`${verdict}${values}`.source;
    alike.set(key, { verdict, values, names: [...(alike.get(key)?.names ?? []), version.name] });
  }
  const places = [...alike.values()].map(
    ({ verdict, values, names }) =>
      html`<small>${verdict} at ${names.join(', ')}${values && html`: ${values}`}</small>`,
  );
  const first = versions.map((version) => claim.at[version.name]).find(isDisputed);
  return html`<li><a href="#${anchor(name, 'claim', claim.id)}">${claim.says}</a>${places}${first && sides(first)}</li>`;
}

/** One quote for each side of the disagreement. */
function sides({ evidence }: Judgement): Content {
  const found = evidence.map(filledIn).filter(isFound);
  return firstOfEach(found, ({ stance, value }) => `${stance} ${value}`).map(
    (reading) =>
      html`<small class="side ${reading.stance}"><b>${reading.stance}</b> · ${basisWords(reading)}: <q>${reading.quote}</q></small>`,
  );
}
