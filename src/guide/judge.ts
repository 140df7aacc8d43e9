import { parseAmount } from '../base/amount.js';
import { compareValues, spokenValue, statedValue } from '../base/compare-values.js';
import { plainValue } from '../base/value.js';
import { nearest } from '../base/words.js';
import { hasValue, type Reading, VERDICTS } from '../claims/reading.js';
import { deliveryWords, stateWords, titleOf } from '../report/status-words.js';
import type { Role } from '../upstream/git/versions.js';
import { readsValue } from '../watch/evidence.js';
import type { Share } from './assign.js';
import { type Fact, writeValue } from './facts.js';
import {
  knownDelivery,
  knownState,
  knownValues,
  knownVerdict,
  notRechecked,
  orUnchecked,
  type SnapshotLookup,
  Unchecked,
} from './lookup.js';
import { didYouMean, GuideMistake } from './mistake.js';
import type { Guide, RestsOn } from './parse.js';

export interface CitedReading extends Partial<Pick<Reading, 'stance' | 'value' | 'quote' | 'url'>> {
  label: string;
}

/** What is true now, in the terms that a fact is stated in. */
interface FactNow {
  now: string;
  /** Whether that is what the fact states. */
  agrees: boolean;
  /** What `--accept` writes into the comment. There is none for a value whose evidence is lost. */
  written?: string;
  version: string | null;
  evidence: CitedReading[];
}

export interface JudgedFact {
  binding: RestsOn;
  fact: Fact;
  answer: FactNow | Unchecked;
}

/** Looks up every fact of a guide, at `at` if it names no role. One that the watch lacks is a `GuideMistake`. */
export function judgeFacts(
  { bindings }: Guide,
  lookup: SnapshotLookup,
  at: Role = 'release',
  share?: Share,
): JudgedFact[] {
  return bindings.flatMap((binding) =>
    binding.facts
      .filter((fact) => share?.hasFact(fact) ?? true)
      .map((fact) => ({
        binding,
        fact,
        answer: orUnchecked(() => ('id' in fact ? ofClaim(fact, lookup, at) : ofItem(fact, lookup))),
      })),
  );
}

export function isStale(judged: JudgedFact): judged is JudgedFact & { answer: FactNow } {
  return 'agrees' in judged.answer && !judged.answer.agrees;
}

function ofClaim(fact: Extract<Fact, { id: string }>, lookup: SnapshotLookup, at: Role): FactNow {
  const { id, about, stated, place } = fact;
  const role = fact.name.includes('@') ? fact.role : at;
  const claim = lookup.claims.get(id);
  if (!claim) {
    const meant = /^\d+$/.test(id) ? `#${id}` : nearest(id, [...lookup.claims.keys()]);
    const hint = didYouMean(meant, 'add it under claims');
    throw new GuideMistake(place, `the watch ${lookup.watch.name} has no claim "${id}"; ${hint}`);
  }
  if (about === 'value' && !claim.evidence.some(readsValue)) {
    const hint = didYouMean(nearest(stated, VERDICTS), `state one of ${VERDICTS.join(', ')}`);
    throw new GuideMistake(place, `${id} reads no value, and "${stated}" is no verdict; ${hint}`);
  }
  const judgement = lookup.judgement(id, role);
  const cited = {
    version: lookup.version(role).name,
    evidence: judgement.evidence.map(({ label, stance, value, quote, url }) => ({ label, stance, value, quote, url })),
  };
  if (about === 'verdict') {
    const verdict = knownVerdict(judgement);
    if (verdict !== stated && judgement.notRechecked) throw notRechecked();
    return { now: verdict, agrees: verdict === stated, written: verdict, ...cited };
  }
  const [value, other] = knownValues(judgement);
  const read = judgement.evidence.filter(hasValue);
  const [first] = read;
  if (first && value !== undefined && other === undefined) {
    // A bare number counts in the unit of the version that it was written for.
    const writtenFor = role === fact.role ? read : lookup.judgement(id, fact.role).evidence.filter(hasValue);
    const meant = statedValue(plainValue(stated), writtenFor);
    const comparisons = read.map((each) => compareValues(meant, each));
    const agrees = comparisons.includes('equal');
    if (!agrees && comparisons.includes('unsure')) {
      throw new Unchecked(`whether ${stated} is ${value} depends on a unit that nothing gives`);
    }
    // A fact that was written with a unit keeps one, so that it goes stale when only the unit changes.
    const now =
      parseAmount(plainValue(stated))?.unit || (meant.unit && meant.unit !== first.unit) ? spokenValue(first) : value;
    return { now, agrees, written: writeValue(now), ...cited };
  }
  if (value === undefined && judgement.notRechecked) throw notRechecked();
  const { verdict } = judgement;
  return {
    now: value === undefined && verdict !== 'absent' ? 'no value' : verdict,
    agrees: false,
    written: value === undefined ? undefined : verdict,
    ...cited,
  };
}

function ofItem({ number, about, stated, place }: Extract<Fact, { number: number }>, lookup: SnapshotLookup): FactNow {
  if (!lookup.entries.has(number)) {
    const meant = nearest(String(number), [...lookup.entries.keys()].map(String));
    const hint = `add it under track${meant ? `, or did you mean #${meant}?` : ''}`;
    throw new GuideMistake(place, `the watch ${lookup.watch.name} does not track #${number}; ${hint}`);
  }
  const item = lookup.item(number);
  const delivery = about === 'delivery' ? knownDelivery(item) : undefined;
  const now = !delivery
    ? knownState(item)
    : stated.startsWith('released in ') && delivery.status === 'released'
      ? deliveryWords(delivery)
      : delivery.status;
  const label = `#${number}: ${stateWords(item)}, ${deliveryWords(item.delivery)}`;
  const agrees = now === stated || now === stated.replace(' in ', ' in v');
  return {
    now,
    agrees,
    written: now,
    version: null,
    evidence: [{ label, quote: titleOf(item) || undefined, url: item.url }],
  };
}
