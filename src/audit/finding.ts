import { fingerprint } from '../base/digest.js';
import { citeSentence, placeOf, type Sentence, type Side } from '../prose/sentences.js';
import type { Evidence } from '../watch/evidence.js';
import type { Audited } from './audited.js';
import { type DoubtId, doubtOf, isHidden } from './doubts.js';

/** A contradiction as a rule gives it. */
export interface Candidate {
  /** The name as the docs spell it, after its owner where there is one. */
  subject: string;
  summary: string;
  docs: Side;
  against: Side;
  /** The commit that changed the code and left the docs behind, where that is known. */
  commit?: string;
  doubts: DoubtId[];
  /** Set where the right text is certain. */
  mend?: Mend;
  /** What the two sides hold, free of wording and lines. The id is made from it, so a dismissal ends when it changes. */
  identity: unknown[];
  /** How a watch would state it. For each side, the first evidence that reads as expected is taken. */
  claim: { says: string; value?: string; docs: Evidence[]; against?: Evidence[] };
}

/** What a rule says of a sentence. `has` are the words of it that the claim follows, and by default the value or subject. */
type Fault = Pick<Candidate, 'subject' | 'summary' | 'against' | 'commit' | 'doubts' | 'mend'> &
  Partial<Pick<Candidate, 'identity'>> & { says: string; value?: string; has?: string; inSource?: Evidence[] };

export function candidateAt(sentence: Sentence, { says, value, has, inSource, ...fault }: Fault): Candidate {
  const docs = [{ ...placeOf(sentence), contains: has ?? value ?? fault.subject }];
  const claim = { says, docs, against: inSource };
  return { identity: [fault.subject], docs: citeSentence(sentence, value), claim, ...fault };
}

/** What to write in place of what, in the words of the page as it is shown. */
export interface Mend {
  from: string;
  to: string;
  /** The text that leads up to each place. The target of a link has none, and is replaced all over its page. */
  after?: string[];
}

/** A change to a file. Lines and columns count from 1, and columns count UTF-16 code units. */
export interface Edit {
  file: string;
  line: number;
  column: number;
  from: string;
  to: string;
  /** The whole line as it was audited. */
  within: string;
}

export interface Finding extends Pick<Candidate, 'subject' | 'summary' | 'docs' | 'against' | 'commit'> {
  id: string;
  /** The rule that found it. */
  kind: string;
  page: string;
  confidence: 'proven' | 'suspected';
  /** Why it is only suspected. */
  doubt?: string;
  doubtId?: DoubtId;
  /** Together they mend it. */
  edits?: Edit[];
}

/** A default that the docs state, and that could not be held against the source. */
export interface Uncompared {
  page: string;
  line?: number;
  /** Empty where the text does not show whose default it is. */
  name: string;
  reason: string;
}

export interface Outcome {
  found: Candidate[];
  /** How many things the rule held against the source, and how many of them it found right. */
  compared: number;
  agreeing: number;
  uncompared?: Uncompared[];
}

export interface Rule {
  kind: string;
  description: string;
  /** What it compares, in the plural. */
  compares: string;
  /** It asks the tracker, so that the same docs and commit can give another answer later. */
  live?: boolean;
  /** May throw `Unreadable`. */
  find(audited: Audited): Promise<Outcome>;
}

/** The outcome of a rule for which all that is no candidate is right. What is hidden was not compared after all. */
export function outcomeOf(found: Candidate[], tried: number): Outcome {
  return { found, compared: tried - found.filter(isHidden).length, agreeing: tried - found.length };
}

/** Replaces a word where a sentence has it: at the first place from `start`, or without that at every place. */
export function mendIn({ text, paragraph, cell }: Sentence, from: string, to: string, start?: number): Mend {
  const cells = cell?.row.cells.slice(0, cell.column).map((each) => each.text) ?? [];
  const lead = cells.join(' ') + paragraph.slice(0, Math.max(0, paragraph.indexOf(text)));
  const places = placesOf(from, text).filter((index) => index >= (start ?? 0));
  return {
    from,
    to,
    after: places.slice(0, start === undefined ? undefined : 1).map((at) => lead + text.slice(0, at)),
  };
}

/** Where a text has a word, and not as a part of a longer word or number. */
export function placesOf(word: string, text: string): number[] {
  const places: number[] = [];
  for (let at = word ? text.indexOf(word) : -1; at >= 0; at = text.indexOf(word, at + 1)) {
    const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at + word.length, at + word.length + 2)];
    if (!/[A-Za-z\d]$|[A-Za-z\d][_-]$|\d\.$/.test(before) && !/^[_-]?[A-Za-z\d]|^[.,]\d/.test(after)) places.push(at);
  }
  return places;
}

/** The same for a page's Markdown and its HTML. */
export function findingId(kind: string, { docs, identity }: Pick<Candidate, 'docs' | 'identity'>): string {
  return `${kind}-${fingerprint([docs.where.replace(/\.\w+$/, ''), identity]).slice(0, 8)}`;
}

export function toFinding(kind: string, candidate: Candidate): Finding {
  const { subject, summary, docs, against, commit, doubts } = candidate;
  const [doubtId] = doubts;
  const confidence = doubtId ? 'suspected' : 'proven';
  const doubt = doubtId && doubtOf(doubtId).says;
  const id = findingId(kind, candidate);
  return { id, kind, subject, page: docs.where, confidence, summary, docs, against, commit, doubt, doubtId };
}
