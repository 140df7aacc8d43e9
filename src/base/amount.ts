import { ALL_UNITS, definitionOf, type Unit, unitNamed } from './units.js';

/** A number, or a number of seconds, bytes or the like. */
export interface Amount {
  amount: number;
  unit?: Unit;
}

/** No amount is spelled longer than this. */
const MAX_LENGTH = 100;

const NUMBER = String.raw`\d[\d_]*(?:,\d{3})*(?:\.\d+)?|\.\d+`;
const TERM = new RegExp(String.raw`(${NUMBER})[ -]?([\p{L}%]+)(?:,? and |,? )?`, 'guy');
const NUMBER_WORDS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];

/** How languages spell a duration. Each has the groups `unit` and `amount`. */
const CALLS = [
  /^(?:time\.Duration\()?(?<amount>[^()]+?)\)? ?\* ?time\.(?<unit>\w+)$/,
  /^time\.(?<unit>\w+)(?: ?\* ?(?<amount>.+))?$/,
  /^(?:\w+(?:::|\.))*(?:Duration|TimeDelta|TimeSpan)(?:::|\.)(?:from_?|From|of)?(?<unit>[a-zA-Z]+?)(?:_f\d+)?\((?<amount>.+)\)$/,
  /^(?:\w+\.)?timedelta\((?<unit>\w+) ?= ?(?<amount>[^,]+)\)$/,
];

/** The amount that a text spells: `30s`, `1m30s`, `two hours`, `16 MiB`, `4 << 20` or `30 * time.Second`. */
export function parseAmount(text: string): Amount | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const amount = arithmetic(text);
  if (amount !== undefined) return { amount };
  const negative = text.startsWith('-') && inTerms(text.slice(1));
  return negative ? { ...negative, amount: -negative.amount } : (inTerms(fromIso(text)) ?? inCode(text));
}

/** The sum, in the smallest of the units. Only durations can be added across units. */
function sumOf(terms: Required<Amount>[]): Required<Amount> | undefined {
  const [first, second] = terms;
  if (!second) return first;
  const units = terms.map(({ unit }): Unit => (unit === 'm' ? 'min' : unit));
  const unit = ALL_UNITS.find((each) => units.includes(each));
  if (!unit || units.some((each) => definitionOf(each).dimension !== 'time')) return undefined;
  const sum = terms.reduce((total, { amount }, index) => total + amount * ratio(units[index] ?? unit, unit), 0);
  return { amount: sum, unit };
}

/** How many of one unit of time make another. */
export function ratio(from: Unit, to: Unit): number {
  return (definitionOf(from).sizes[0] ?? 1) / (definitionOf(to).sizes[0] ?? 1);
}

/** A number, or a product of numbers with at most one shift. */
function arithmetic(text: string): number | undefined {
  const [product = '', shift = '0', more] = text.replace(/^\((.*)\)$/, '$1').split('<<');
  const factors = [...product.split('*'), shift].map((factor) => factor.trim());
  const isNumber = (factor: string): boolean => new RegExp(`^-?(?:${NUMBER})[lL]?$`).test(factor);
  if (more !== undefined || !factors.every(isNumber)) return undefined;
  const numbers = factors.map(numberOf);
  const result = 2 ** (numbers.pop() ?? 0) * numbers.reduce((a, b) => a * b);
  return Number.isFinite(result) ? result : undefined;
}

function numberOf(text: string): number {
  return Number(text.replace(/[_,lL]/g, ''));
}

/** ISO 8601's `PT1H30M` as `1h30m`. */
function fromIso(text: string): string {
  const [, days = '', rest = ''] = /^P(\d+[DW])?(?:T((?:[\d.]+[HMS])+))?$/.exec(text) ?? [];
  return (days + rest).toLowerCase().replace('m', 'min') || text;
}

function inTerms(typed: string): Amount | undefined {
  const text = typed.replace(/^[a-z]+(?=[ -])/i, (word) => {
    const number = /^an?$/i.test(word) ? 1 : NUMBER_WORDS.indexOf(word.toLowerCase());
    return number < 0 ? word : String(number);
  });
  const matches = [...text.matchAll(TERM)];
  const terms = matches.flatMap(([, number = '', word]) => {
    const unit = unitNamed(word);
    return unit ? { amount: numberOf(number), unit } : [];
  });
  const isWhole = terms.length === matches.length && matches.map(([term]) => term).join('') === text;
  return isWhole ? sumOf(terms) : undefined;
}

function inCode(text: string): Amount | undefined {
  const groups = CALLS.map((call) => call.exec(text)?.groups).find(Boolean);
  const [unit, amount] = [unitNamed(groups?.unit), arithmetic(groups?.amount ?? '1')];
  return unit && amount !== undefined ? { amount, unit } : undefined;
}
