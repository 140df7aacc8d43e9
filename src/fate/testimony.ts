import { without } from '../base/lists.js';
import type { Citation } from '../settings/setting.js';
import type { Name, Testimony } from './fate.js';
import type { Spelling } from './spellings.js';

/** All that the witnesses said of one name. */
export interface Testimonies {
  before: Testimony[];
  after: Testimony[];
  /** The release notes between the two. */
  notes: Testimony[];
}

const FORMS = ['string', 'definition', 'word', 'respelt'];
const rank = ({ form = 'string' }: Testimony): number => FORMS.indexOf(form);

export function by(all: Testimony[], ...witnesses: Testimony['witness'][]): Testimony[] {
  return all.filter(({ witness }) => witnesses.includes(witness));
}

export function saying(all: Testimony[], ...what: Testimony['says'][]): Testimony[] {
  return all.filter(({ says }) => what.includes(says));
}

export function accepting(all: Testimony[]): Testimony[] {
  return saying(all, 'offered', 'deprecated');
}

/** Those that have the name as a string or define it, and not only as a word. */
export function firm(all: Testimony[]): Testimony[] {
  return all.filter((each) => rank(each) < 2);
}

/** Those that have the whole name, or leave off at most so many of its parts. */
export function spelling(all: Testimony[], dropped = 0): Testimony[] {
  return all.filter((each) => (each.dropped ?? 0) <= dropped);
}

/** Where the code uses the name, the longest and surest spelling first. */
export function uses(all: Testimony[]): Testimony[] {
  return accepting(by(all, 'code')).sort((a, b) => (a.dropped ?? 0) - (b.dropped ?? 0) || rank(a) - rank(b));
}

/** Those whose line the others do not have. */
export function lacking<Line extends Citation>(all: Line[], others: Line[]): Line[] {
  return without(all, others, ({ quote }) => quote);
}

/** A place in a file that has a name. */
export interface Mention {
  name: Name;
  spelling: Spelling;
  path: string;
  lines: string[];
  /** The line that has it, its index, and where the name starts and ends in it. */
  line: string;
  row: number;
  start: number;
  end: number;
}

export type Said = Pick<Testimony, 'says' | 'replacedBy' | 'form' | 'stops'>;

/** A witness that needs no parser, and so answers for any language. */
export interface TextWitness {
  name: Testimony['witness'];
  reads(path: string): boolean;
  /** Undefined where the mention shows nothing, as in a comment. */
  testify(mention: Mention): Said | undefined;
}

/** Whether the text spells the name just as the user does. */
export function isVerbatim({ line, start, end, spelling }: Mention): boolean {
  return line.slice(start, end) === spelling.text;
}
