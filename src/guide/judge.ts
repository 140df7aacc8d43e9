import { parseAmount } from '../base/amount.js';
import { compareValues, spokenValue, statedValue } from '../base/compare-values.js';
import { plainValue } from '../base/value.js';
import { nearest } from '../base/words.js';
import { hasValue, type Reading, VERDICTS } from '../claims/reading.js';
import { deliveryWords, stateWords, titleOf } from '../report/status-words.js';
import { readsValue } from '../watch/evidence.js';
import { knownDelivery, knownState, knownValues, knownVerdict, notRechecked } from './answers.js';
import { type Fact, writeValue } from './facts.js';
import { type Knowledge, orUnchecked, Unchecked } from './knowledge.js';
import { didYouMean, GuideMistake } from './mistake.js';
import type { Binding, Guide } from './parse.js';

export interface Citation extends Partial<Pick<Reading, 'stance' | 'value' | 'quote' | 'url'>> {
  label: string;
}

/** What is true now, in the terms that a fact is stated in. */
export interface Truth {
  now: string;
  /** Whether that is what the fact states. */
  agrees: boolean;
  /** What `--accept` writes into the comment. */
  written: string;
  version: string | null;
  evidence: Citation[];
}

export interface JudgedFact {
  binding: Binding;
  fact: Fact;
  truth: Truth | Unchecked;
}

/** Looks up every fact of a guide. One that the watch does not have is a `GuideMistake`. */
export function judgeFacts({ bindings }: Guide, knowledge: Knowledge): JudgedFact[] {
  return bindings.flatMap((binding) =>
    binding.facts.map((fact) => ({
      binding,
      fact,
      truth: orUnchecked(() => ('id' in fact ? ofClaim(fact, knowledge) : ofItem(fact, knowledge))),
    })),
  );
}

export function isStale(judged: JudgedFact): judged is JudgedFact & { truth: Truth } {
  return 'agrees' in judged.truth && !judged.truth.agrees;
}

function ofClaim({ id, role, about, stated, place }: Extract<Fact, { id: string }>, knowledge: Knowledge): Truth {
  const claim = knowledge.claims.get(id);
  if (!claim) {
    const meant = /^\d+$/.test(id) ? `#${id}` : nearest(id, [...knowledge.claims.keys()]);
    const hint = didYouMean(meant, 'add it under claims');
    throw new GuideMistake(place, `the watch ${knowledge.watch.name} has no claim "${id}"; ${hint}`);
  }
  if (about === 'value' && !claim.evidence.some(readsValue)) {
    const hint = didYouMean(nearest(stated, VERDICTS), `state one of ${VERDICTS.join(', ')}`);
    throw new GuideMistake(place, `${id} reads no value, and "${stated}" is no verdict; ${hint}`);
  }
  const judgement = knowledge.judgement(id, role);
  const cited = {
    version: knowledge.version(role).name,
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
    const meant = statedValue(plainValue(stated), read);
    const comparisons = read.map((each) => compareValues(meant, each));
    const agrees = comparisons.includes('equal');
    if (!agrees && comparisons.includes('unsure')) {
      throw new Unchecked(`whether ${stated} is ${value} depends on a unit that nothing gives`);
    }
    // A fact that was written with a unit keeps one, so that it goes stale when only the unit changes.
    const now = parseAmount(plainValue(stated))?.unit ? spokenValue(first) : value;
    return { now, agrees, written: writeValue(now), ...cited };
  }
  if (value === undefined && judgement.notRechecked) throw notRechecked();
  const { verdict } = judgement;
  return {
    now: value === undefined && verdict !== 'absent' ? 'no value' : verdict,
    agrees: false,
    written: verdict,
    ...cited,
  };
}

function ofItem({ number, about, stated, place }: Extract<Fact, { number: number }>, knowledge: Knowledge): Truth {
  if (!knowledge.entries.has(number)) {
    const meant = nearest(String(number), [...knowledge.entries.keys()].map(String));
    const hint = `add it under track${meant ? `, or did you mean #${meant}?` : ''}`;
    throw new GuideMistake(place, `the watch ${knowledge.watch.name} does not track #${number}; ${hint}`);
  }
  const item = knowledge.item(number);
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
