import { groupBy } from '../../base/lists.js';
import { type Reference, referenceKey } from '../../code/api/text.js';
import { isCompound } from '../../code/names.js';
import type { NameFate } from '../../fate/fate.js';
import { Programs } from '../../fate/programs.js';
import { nameOf } from '../../fate/spellings.js';
import { SAYS_DEFAULT, valueStated } from '../../prose/stated-value.js';
import type { Term, Uses } from '../../prose/uses.js';
import { kindOfName } from '../../settings/setting.js';
import type { Answers, Question } from './answers.js';
import { Keys } from './keys.js';
import { CAMEL_CASE, Ownership } from './own.js';
import { quotationOf } from './quotations.js';
import { type SettingUse, settingsUsed } from './settings.js';

/** A name on a line of a guide. */
interface Asked {
  name: string;
  line: number;
  question: Question;
  /** Where running text has it. */
  term?: Term;
}

/** One of the project's names on a line of a guide, and what became of it. */
export type Relied = Asked & NameFate;

/** What one guide's code shows, and the words of its text that are still to be told apart. */
interface Reading {
  uses: Uses;
  references: Relied[];
  settings: SettingUse[];
  /** The keys of each object that is given to none of the project's functions. */
  objects: SettingUse[][];
  terms: Term[];
}

const STALE = ['removed', 'ignored', 'deprecated', 'default'];

export function isStale({ fate }: NameFate): boolean {
  return STALE.includes(fate);
}

/** For each guide, what it relies on that is this project's. What is the author's own or another project's is left out. */
export async function reliedOn(guides: Uses[], answers: Answers): Promise<Relied[][]> {
  const { upstream, span } = answers;
  const programs = await Programs.at(upstream, span.from);
  await answers.ask(guides.flatMap(({ references }) => references.map(({ reference }) => reference)));
  const readings: Reading[] = [];
  for (const uses of guides) readings.push(await readingOf(uses, programs, answers));
  await answers.ask(readings.flatMap((reading) => reading.terms.flatMap((term) => asReference(term, reading) ?? [])));

  const hasSettings = readings.some(({ settings, terms, objects }) => [...settings, ...terms, ...objects].length > 0);
  const keys = hasSettings ? await Keys.at(upstream, span.from) : new Keys([]);
  const ownership = new Ownership(answers, keys);
  const asked = readings.map((reading) => {
    // A config may be written in JavaScript. An object is this project's if it has several keys, all of them settings.
    reading.settings.push(...reading.objects.filter((all) => all.every(({ name }) => keys.catalog.has(name))).flat());
    for (const use of reading.settings.filter(({ kind }) => kind === 'key'))
      Object.assign(use, { shown: use.name }, keys.full(use.name));
    return [...inText(reading, keys, answers), ...otherQuestions(reading.uses)];
  });
  await answers.ask([...readings.flatMap(({ settings }) => settings), ...asked.flat().map(({ question }) => question)]);

  return readings.map(({ uses, references, settings }, index) => {
    const own = settings
      .filter((use) => ownership.has(use))
      .map((use) => ({ question: use, name: use.shown ?? use.name, line: use.line }));
    const inCode = [...references, ...answered(own, answers)];
    const rest = (asked[index] ?? []).filter(
      ({ question, term, line }) =>
        !(term && 'kind' in question) || ownership.has({ ...question, line, isLoose: true }),
    );
    const all = [...inCode, ...mentionsOf(inCode, uses.terms), ...answered(rest, answers)].map(asItBears);
    // Of two uses of a name on one line, the stale one is told.
    return [...groupBy(all, ({ name, line }) => `${line} ${name}`).values()]
      .flatMap((same) => same.find(isStale) ?? same.slice(0, 1))
      .sort((a, b) => a.line - b.line);
  });
}

function answered(asked: Asked[], answers: Answers): Relied[] {
  return asked
    .map((each) => ({ ...answers.of(each.question), ...each }))
    .filter(({ fate }) => fate !== 'foreign' && fate !== 'added');
}

async function readingOf(uses: Uses, programs: Programs, answers: Answers): Promise<Reading> {
  const references = answered(
    uses.references.map(({ reference, line }) => ({
      question: reference,
      name: reference.steps.at(-1)?.name ?? '',
      line,
    })),
    answers,
  );
  const { own: settings, others } = await settingsUsed(uses, programs);
  const shown = new Set([...references, ...settings].flatMap(({ name }) => [name, name.split('.').at(-1)]));
  const terms = uses.terms
    .filter(({ text }) => !shown.has(text) && !others.has(text) && !uses.defines(text))
    .filter((term) => isTelling(term) || SAYS_DEFAULT.test(term.before + term.after));
  return { uses, references, settings, objects: objectsIn(uses, answers), terms };
}

function objectsIn({ references }: Uses, answers: Answers): SettingUse[][] {
  const options = references.filter(
    ({ reference: { family, module, steps } }) => family === 'javascript' && !module && steps.at(-1)?.as === 'option',
  );
  return [...groupBy(options, ({ reference }) => referenceKey({ steps: reference.steps.slice(0, -1) })).values()]
    .filter((all) => all.every(({ reference }) => answers.of(reference).fate === 'foreign'))
    .map((all) =>
      all.map(({ reference, line }): SettingUse => ({ name: reference.steps.at(-1)?.name ?? '', kind: 'key', line })),
    )
    .filter((all) => all.some(({ name }) => isCompound(name)) && all.some(({ name }) => name !== all[0]?.name));
}

/** Whether a word of running text could only be a name. `Widget`, `well-known` and `GitHub` may be none. */
function isTelling({ text, isMarked }: Term): boolean {
  return isMarked
    ? isCompound(text) || /^(--|[A-Z])/.test(text)
    : /^--|_|^[a-z]{2,}[A-Z][a-z]|^[a-z]+(\.[a-z]\w+)+$/.test(text);
}

/** In a guide to a library a word is first of all one of its public names, and in any guide one such as `parseFile` is. */
function asReference(term: Term, { references }: Reading): Reference | undefined {
  const isLikely =
    (references.length > 0 || CAMEL_CASE.test(term.text)) && isTelling(term) && !term.text.startsWith('-');
  return isLikely ? { steps: term.text.split('.').map((name) => ({ name, as: 'member' })) } : undefined;
}

function inText(reading: Reading, keys: Keys, answers: Answers): Asked[] {
  return reading.terms.flatMap((term): Asked[] => {
    const { text, line, isMarked } = term;
    const reference = asReference(term, reading);
    const question = kindOfName(text) === 'key' ? keys.full(text, true) : nameOf(text);
    const isSetting = reading.references.length === 0 && keys.catalog.has(question.name);
    if (reference && !isSetting && answers.of(reference).fate !== 'foreign')
      return [{ question: reference, name: text.replace(/.*\./, ''), line, term }];
    // An ordinary word is a name where it stands beside the default of a setting that is called so.
    const given = isMarked || text.length > 4 ? keys.catalog.find(question.name)?.default : undefined;
    const isName = isTelling(term) || (given?.kind === 'value' && valueStated(term, given, false));
    return isName ? [{ question, name: text, line, term }] : [];
  });
}

function otherQuestions({ identifiers, links, quotations }: Uses): Asked[] {
  return [
    ...identifiers.flatMap(({ text: name, line }): Asked[] =>
      isCompound(name) ? [{ question: { name, kind: 'identifier' }, name, line }] : [],
    ),
    ...links.map(({ text: href, line }) => ({ question: { href }, name: href, line })),
    ...quotations.flatMap(({ text, line }) =>
      [quotationOf(text) ?? []].flat().map((question) => ({ question, name: question.quoted, line })),
    ),
  ];
}

/** Running text means by a name what the nearest code does: one option may go, and its namesake stay. */
function mentionsOf(inCode: Relied[], terms: Term[]): Relied[] {
  const byName = groupBy(inCode, ({ name }) => name);
  const byLastWord = groupBy(inCode, ({ name, question }) =>
    'kind' in question && question.kind === 'key' ? (name.split('.').at(-1) ?? '') : '',
  );
  return terms
    .filter(({ text, isMarked }) => isMarked || isCompound(text) || text.startsWith('-'))
    .flatMap((term) => {
      const distance = ({ line }: Relied): number => Math.abs(line - term.line);
      const [nearest] = (byName.get(term.text) ?? byLastWord.get(term.text) ?? []).toSorted(
        (a, b) => distance(a) - distance(b),
      );
      return nearest ? [{ ...nearest, line: term.line, term }] : [];
    });
}

/** A new default bears on a guide only where it states the old one. One that sets the name itself is not touched. */
function asItBears(each: Relied): Relied {
  const { fate, term, before, after } = each;
  if (fate === 'shape' && !term)
    return { ...each, fate: 'unknown', reason: `it took ${before}, and now takes ${after}` };
  if (fate === 'shape' || fate === 'required') return { ...each, fate: 'same' };
  if (fate !== 'default') return each;
  const states =
    term && before && SAYS_DEFAULT.test(term.paragraph) && valueStated(term, { value: before }, false)?.agrees;
  return states ? each : { ...each, fate: 'same' };
}
