import { isCompound } from '../code/names.js';
import { bareName } from '../formats/markup/page.js';
import { exampleKeys } from './examples.js';
import { type CitedBlock, type Sentence, spansOf } from './sentences.js';
import { type Around, SAYS_DEFAULT } from './stated-value.js';
import { describedBy, NAME, namesInCell, namesInHeading } from './terms.js';

/** A place where the docs give a default. */
export interface Statement {
  sentence: Sentence;
  /** Empty where the text does not show whose default it is. */
  name: string;
  /** As written, with its unit if it has one. It is empty where the wording is none of the usual ones. */
  value: string;
  /** Where the value starts in the sentence. */
  offset?: number;
  /** For an unusual wording, the text that has the value. */
  around?: Around;
  /** It gives the value of a constant, and says nothing of a default. */
  isOfConstant?: boolean;
  /** The words that stand before the value, or for a whole cell, the header of its column. */
  lead: { words: string } | { column: string };
  /** For a key of a config example, the way to it from the top of the example. */
  path?: string[];
}

const KEY = `\`(?<name>${NAME})(?:[= ](?:<[^\`]*>|[A-Z_]+))?\``;
const UNIT =
  '(?: ?(?:[nuµm]s|milliseconds?|s|secs?|seconds?|mins?|minutes?|h|hours?|days?|weeks?|bytes|[KMGT]i?B|[kKM])\\b|[mdw]\\b| ?%)?';
const NUMBER = String.raw`-?\d+(?:[,_]\d{3})*(?:\.\d+)?(?![.\d]*\d|-\d)`;
const DURATION = String.raw`(?:\d+[hm])+\d+[ms]\b`;
const QUOTED = `"[^"]*"|'[^']*'(?!\\w)`;
const VALUE = `(?<value>\`[^\`]+\`${UNIT}|${DURATION}|${NUMBER}${UNIT}(?!\\w)|(?:[Tt]rue|[Ff]alse|[Ee]nabled|[Dd]isabled)\\b|(?:on|off)(?= by |[.,;)])|${QUOTED})`;
const ASSIGNED = `\`(?<name>${NAME}(?: [a-z_]+(?= ?=))?) ?[=:] ?(?<value>[^\`]+)\``;
const NOUN = '(?: (?:setting|option|field|key|flag|constant|parameter|(?:environment )?variable))?';
const LABEL = '[Dd]efaults?(?: [Vv]alue)?(?::| ?=)';
const DEFAULTS = `(?:[Dd]efault(?:s|ing|ed)? to:?|[Dd]efaults?(?: value| setting)? (?:is:?(?: set to)?|of)|${LABEL})`;
const OPENING = '(?:^|[(\\[;,·|] ?|[ .](?=D)| [—–-] )(?:[Tt]he |[Ii]ts? |[Tt]his (?:\\w+ )?)?';

const forms = (...sources: string[]): RegExp[] => sources.map((source) => new RegExp(source, 'gd'));

/** Forms that name their subject. */
const NAMED = forms(
  `(?:\\b[Tt]he default(?: is| of)?|^Defaults?:?|\\b[Bb]y default,? \\(?) ?${ASSIGNED}`,
  `${ASSIGNED},? (?:is the default|by default|\\((?:the )?default\\))`,
  `${KEY}${NOUN}(?: \\(|, (?:which )?| )(?:${DEFAULTS}|[Dd]efault) ${VALUE}`,
  `${KEY}${NOUN} (?:is|is set to) ${VALUE},? (?:by default|\\((?:the )?default\\))`,
  `\\b[Bb]y default,? ${KEY}${NOUN} is (?:set to )?${VALUE}`,
  `\\b[Dd]efault (?:value )?(?:of |for )?(?:the )?${KEY}${NOUN} (?:is|of) ${VALUE}`,
);

/** Forms that give the value of a constant, without a word of defaults. */
const CONSTANT = forms(
  `\`(?<name>[A-Z][A-Z\\d]*(?:_[A-Z\\d]+)+)\`${NOUN} (?:\\((?:currently )?|is |= )(?!enabled|disabled)${VALUE}`,
  '`(?<name>[A-Z][A-Z\\d]*(?:_[A-Z\\d]+)+) = (?<value>[^`]+)`',
);
/** In a sentence with one of these, such a value is a case or an example. */
const SUPPOSES = /\b(?:if|when|unless|given|suppose|example|sure|ensure)\b[^.;]*`[A-Z\d]+_/i;

/** Forms whose subject is the row, list item, definition or section that they describe. */
const UNNAMED = forms(
  `${OPENING}${DEFAULTS} ?${VALUE}`,
  // In "the default `name` value", the word is an adjective.
  `${OPENING}[Dd]efaults? ${VALUE}(?! [a-z])`,
  `^By default,? (?:it|this(?: \\w+)?) is (?:set to )?${VALUE}(?! [a-z])`,
  `${OPENING}${LABEL} ?(?<value>[\\w./:@-]*[\\w/])(?=\\.?$|[)\\],;])`,
  `${VALUE} \\((?:the )?default\\)`,
  `^(?:(?:It|This(?: \\w+)?) is (?:set to )?)?${VALUE} by default\\.?$`,
);

/** The word for a default with a value soon after or just before it, in a wording that no form has. */
const LOOSE = new RegExp(
  `(?:${SAYS_DEFAULT.source})[^.;\`\\d]{0,24}(?:\\d|\\b(?:true|false)\\b)|defaults? (?:to|is|value)\\b[^.;]{0,24}[\`"]|(?:\\d|true|false)\\W*(?:\\w+ )?by default`,
  'iu',
);
/** What a column of defaults has where there is none. */
const NO_DEFAULT = /^(\W*|n\/?a|required|optional|no default|not set)$/i;
const LISTED = new RegExp(ASSIGNED, 'gd');
const WHOLE_VALUE = new RegExp(`^${VALUE}(?: \\(.*\\))?$|^(?<word>[\\w./-]+)$`);
const WHOLE_LABEL = /^defaults?( value)?:?$/i;
/** After a number, these make it part of a sum, a range or a longer number. */
const CONTINUES = /^(?: ?[/^+*×] ?[\d`]| x | \d| (?:and|to) \d| times (?:the|its|as|`))/;
/** After these, a value is a case or is denied. */
const CONDITION = /\b(?:when(?:ever)?|if|unless|once|while|set(?:ting)?) (?:the )?$|(?:\bnot|n't) $/i;
const LEAD_CHARS = 40;
const CALLABLE = /^(class|function|method)$/;
/** What stands in a call within the signature, as in `pool=Pool(size=3)`, is an argument. */
const PARAMETER = new RegExp(
  String.raw`(?<!= ?[\w.]+\([^()]*)\b(?<name>\w+)(?:: \w+)? ?= ?(?<value>-?\d[\d_.]*|True|False|${QUOTED})(?=[,)])`,
  'gd',
);

export function statementsIn(sentence: Sentence): Statement[] {
  const { text, paragraph, cell } = sentence;
  const labelled = labelOf(sentence);
  if (labelled) {
    const { value, word } = WHOLE_VALUE.exec(paragraph)?.groups ?? {};
    const { name = '', lead } = labelled;
    if (!paragraph.startsWith(text) || (NO_DEFAULT.test(paragraph) && !value)) return [];
    const isOfConstant =
      'column' in lead && !WHOLE_LABEL.test(lead.column) && cell?.row.cells[0]?.text.startsWith('Default') === false;
    return [{ sentence, lead, name, value: value ?? word ?? '', offset: 0, isOfConstant }];
  }
  if (!(SAYS_DEFAULT.test(text) || /`[A-Z\d]+_/.test(text)) || cell?.column === 0) return [];
  const named = /^Defaults?:/.test(text) ? [...NAMED, LISTED] : NAMED;
  const constant = SUPPOSES.test(text) ? [] : CONSTANT;
  const usual = /\brespectively\b/.test(text) ? [] : [...named, ...constant, ...UNNAMED];
  const found = matches(text, usual, (start) => subjectAt(sentence, start));
  const isOfConstant = !SAYS_DEFAULT.test(text);
  const loose = found.length === 0 ? LOOSE.exec(text) : null;
  if (!loose) return found.map((each) => ({ sentence, ...each, isOfConstant }));
  const name = subjectAt(sentence, loose.index);
  if (!name) return [];
  const after = text.slice(text.includes(name) ? text.indexOf(name) + name.length + 1 : 0);
  // A usual form that was passed over gives a sum or a case.
  const isReadable = usual.length > 0 && usual.every((form) => text.search(form) < 0);
  return [{ sentence, name, value: '', around: isReadable ? { before: '', after } : undefined, lead: { words: '' } }];
}

/** The literal defaults in the signature of a Sphinx directive, each line of which is a term. */
export function statementsInSignature(sentence: Sentence): Statement[] {
  const { section, place, text } = sentence;
  const isSignature = section.definitions?.some(
    ({ kind = '', start, terms }) => CALLABLE.test(kind) && start <= place && place < start + terms.length,
  );
  return isSignature ? matches(text, [PARAMETER], () => undefined).map((each) => ({ sentence, ...each })) : [];
}

/** The defaults that config examples give beside their keys, or in the comments above them. */
export function statementsInExample({ block, lines }: CitedBlock): Statement[] {
  return (/default/i.test(block.text) ? exampleKeys(block) : []).flatMap(({ path, value, comment, text, offset }) => {
    const name = path.at(-1);
    const [beside] = matches(value, UNNAMED, () => name);
    const isMarked = /^\(?(the )?default\)?$/i.test(comment) && name && value;
    const stated =
      beside ?? (isMarked ? { name, value, lead: { words: '' } } : matches(comment, UNNAMED, () => name)[0]);
    const quote = beside || text.includes(comment) ? text : `${comment} ${text}`;
    const sentence = { ...(lines[offset] as Sentence), text: quote, paragraph: quote };
    const at = stated && quote.lastIndexOf('words' in stated.lead ? stated.lead.words + stated.value : '');
    return stated?.name ? [{ sentence, path, ...stated, offset: at }] : [];
  });
}

/** Where the whole of a cell or paragraph is a default, because its column, its row or the label before it says so. */
function labelOf(sentence: Sentence): (Pick<Statement, 'lead'> & { name?: string }) | undefined {
  const { cell, previous = '' } = sentence;
  if (!cell)
    return WHOLE_LABEL.test(previous) ? { name: describedBy(sentence)[0], lead: { words: `${previous} ` } } : undefined;
  const first = cell.row.cells[0];
  const column = bareName(cell.table.headers[cell.column] ?? '');
  const [heading] = namesInHeading(sentence.section);
  if (cell.column === 1 && /^Default( value)?:?$/.test(first?.text ?? '')) return { name: heading, lead: { column } };
  // A table of one row with no name, such as "Type | Default", is about its heading.
  if (WHOLE_LABEL.test(column) && cell.table.rows.length === 1 && /^(type|default)/i.test(cell.table.headers[0] ?? ''))
    return { name: heading, lead: { column } };
  if (cell.column === 0 || !(WHOLE_LABEL.test(column) || /^value$/i.test(column))) return undefined;
  const [name = ''] = namesInCell(first);
  // A column of values gives defaults only for constants; for settings it may be an example.
  return WHOLE_LABEL.test(column) || isConstant(name) ? { name, lead: { column } } : undefined;
}

function matches(
  text: string,
  patterns: RegExp[],
  subject: (start: number) => string | undefined,
): Omit<Statement, 'sentence'>[] {
  const found = new Map<number, Omit<Statement, 'sentence'>>();
  for (const match of patterns.flatMap((pattern) => [...text.matchAll(pattern)])) {
    const [start = 0, end] = match.indices?.groups?.value ?? [];
    const name = match.groups?.name ?? subject(match.index) ?? '';
    const words = text.slice(Math.max(match.index, start - LEAD_CHARS), start);
    const isPart = CONTINUES.test(text.slice(end)) || CONDITION.test(text.slice(0, match.index));
    // The value of `Default: name = 3` lies within what a later form takes for the whole value.
    const isTaken = [...found.keys()].some((other) => other >= start && other < (end ?? 0));
    if (!isPart && !isTaken)
      found.set(start, { name, value: match.groups?.value ?? '', offset: start, lead: { words } });
  }
  return [...found.values()];
}

/** Whose default stands at `start`: the one name shortly before it in the sentence, or else what is being described. */
function subjectAt(sentence: Sentence, start: number): string | undefined {
  const described = describedBy(sentence);
  const names = spansOf(sentence.text.slice(0, start)).filter(
    ({ code }) =>
      !described.some((name) => code.includes(name)) &&
      (/^(--|[a-z]+[_.])\w/i.test(code) || (described.length === 0 && /^[a-z][\w-]*$/.test(code) && isCompound(code))),
  );
  const [only, other] = names;
  if (!only) return described[0];
  const isNear = only.index === 0 || start - only.index - only.code.length <= LEAD_CHARS;
  return described.length === 0 && !other && isNear && new RegExp(`^${NAME}$`).test(only.code) ? only.code : undefined;
}

export function isConstant(name: string): boolean {
  return /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/.test(name);
}
