import { append, groupBy } from '../../base/lists.js';
import { once, remembered } from '../../base/once.js';
import { plainValue } from '../../base/value.js';
import { folded, isCompound } from '../../code/names.js';
import { pathOf } from '../../prose/mentions.js';
import { type Sentence, spansOf } from '../../prose/sentences.js';
import { type Statement, statementsInSignature } from '../../prose/statements.js';
import { type DoubtId, doMostAgree, doubtsAmong } from '../doubts.js';
import type { CodeFile, CodeText } from '../source/code-text.js';
import { type Agreement, agreementOf } from './disagreement.js';

/** A literal that follows a name, as in `size = 3`, `size: int = 3`, `size ?? 3` and `get("size", 3)`. */
const ASSIGNMENT =
  /\b([A-Za-z_][\w-]*)(?:["'],|["']?\]?(?:: [\w.[\]| ]{1,40}?(?= =))? *(?:=>?|:=?|\?\?=?|\|\|=?)) *(?:Some\(|[\w.]+\(\s*default=)?(-?\d[\d_.]*|[Tt]rue|[Ff]alse|"[^"\n]{1,60}"|'[^'\n]{1,60}')(?= *(?:[,;)}#]|\/\/|$))/gm;
const HEAD = /\b(?:def|function|fun|(class)) +(?:self\.)?(\w+)/g;
const PARAMETERS = /^[^(){}\n]*\((?:[^()]|\([^()]*\))*\)/;
const CONSTRUCTOR = /\b(?:__init__|initialize|constructor|__construct)(?=\()|^class /m;

export interface Assignment {
  file: CodeFile;
  offset: number;
  /** From the name to the literal, as the code has it. */
  text: string;
  name: string;
  value: string;
}

export interface Assigned {
  statement: Statement;
  assignment: Assignment;
  result: NonNullable<Agreement>;
  doubts: DoubtId[];
}

/**
 * Holds defaults that no settings reader knows against the literals that the code gives their names. That takes no
 * knowledge of any library, so something else must show that the literal is the one that the docs mean.
 */
export function assignedInCode(statements: Statement[], code: CodeText): Assigned[] {
  const names = new Set(statements.map(({ name }) => leafOf(name)));
  const spellings = [...names].flatMap((name) => [name, `default${name}`, `${name}default`]);
  const assignments = new Map<string, Assignment[]>();
  const parametersOf = parametersIn(code);
  for (const file of new Set(spellings.flatMap((name) => code.filesNaming(name)))) {
    for (const each of assignmentsIn(file))
      if (names.has(leafOf(each.name))) append(assignments, leafOf(each.name), each);
  }
  return [...groupBy(statements, ({ sentence }) => sentence.page.path).values()].flatMap((page) => {
    const all = page.flatMap((statement) => inEachFile(statement, assignments.get(leafOf(statement.name)) ?? []));
    const inMatchingFiles = [...groupBy(all, ({ assignment }) => assignment.file.path).values()].flatMap(ifMostAgree);
    const elsewhere = [...groupBy(all, ({ statement }) => statement.name).values()].flatMap(ifNameIsTelling);
    const parameters = page.flatMap((statement) => asParameter(statement, parametersOf) ?? []);
    // The later of two for one statement stands.
    return [
      ...new Map([...elsewhere, ...inMatchingFiles, ...parameters].map((each) => [each.statement, each])).values(),
    ];
  });
}

/** Holds the defaults that signatures show against the parameters of the functions that they name. */
export function inSignatures(sentences: Sentence[], code: CodeText): Assigned[] {
  const parametersOf = parametersIn(code);
  return sentences.flatMap(statementsInSignature).flatMap((statement) => {
    const { section, place } = statement.sentence;
    const { start = 0, terms = [] } = section.definitions?.findLast((each) => each.start <= place) ?? {};
    const signature = terms.slice(0, place - start + 1).findLast((term) => /^(\w+ )?[\w.]+\(/.test(term));
    return (signature && asParameter(statement, parametersOf, signature)) || [];
  });
}

/** A name of one word, such as `port`, is the file's only in a section that agrees with the file. */
function ifMostAgree(all: Assigned[]): Assigned[] {
  const names = (agree: boolean): number =>
    new Set(all.flatMap(({ statement, result }) => ((result === 'agrees') === agree ? statement.name : []))).size;
  if (!doMostAgree(names(true), names(false))) return [];
  const sections = new Set(
    all.flatMap(({ statement, result }) => (result === 'agrees' ? statement.sentence.section : [])),
  );
  return all.filter(({ statement: { name, sentence } }) => isCompound(name) || sections.has(sentence.section));
}

/** Where the page matches no file, a name must have several words, and all the code must give it one value. */
function ifNameIsTelling(all: Assigned[]): Assigned[] {
  const isAlone = new Set(all.map(({ assignment }) => assignment.value)).size === 1;
  return all
    .filter(
      ({ statement, result }) => isCompound(pathOf(statement.name).at(-1) ?? '') && (isAlone || result === 'agrees'),
    )
    .map((each) => ({ ...each, doubts: [...each.doubts, 'other-file'] }));
}

/** A statement differs from a file only where no code has its value, and the file gives the name just one. */
function inEachFile(statement: Statement, assignments: Assignment[]): Assigned[] {
  const results = assignments.flatMap((assignment) => {
    const result = agreementOf(statement, assignment, statement.name);
    const isUnsure = typeof result === 'object' && !isCalledDefault(assignment);
    const isText = isUnsure && (result.value + assignment.value).includes(' ');
    const doubts = doubtsAmong(isUnsure && 'only-assigned', isText && 'free-text');
    return result ? [{ statement, assignment, result, doubts }] : [];
  });
  const agreeing = results.filter(({ result }) => result === 'agrees');
  if (agreeing.length > 0) return agreeing;
  return results.filter(
    ({ assignment: { file, value } }) =>
      !/^(0|-1)$/.test(value) && assignments.every((other) => other.file !== file || other.value === value),
  );
}

/** By its own name, as in `DEFAULT_SIZE = 3`, or by that of the table that it stands in. */
function isCalledDefault({ file, offset, name }: Assignment): boolean {
  const above = file.text.slice(Math.max(0, offset - 5000), offset).split('\n');
  const statement = above.findLast((line) => /^[^\s})\]]/.test(line)) ?? '';
  return /default/i.test(name) || /^[^(]*default[^(]*= *(\w+\.?\w*\(|&?\w+)?\{/i.test(statement);
}

/** The parameter of the one function or class that the heading, the definition or the sentence names. */
function asParameter(statement: Statement, parametersOf: ParameterLookup, signature?: string): Assigned | undefined {
  const { section, place, text } = statement.sentence;
  const terms = section.definitions?.flatMap(({ start, end, terms }) => (start <= place && place < end ? terms : []));
  const named = signature
    ? [signature]
    : [section.heading, ...(terms ?? []), ...spansOf(text).map((span) => span.code)];
  const owners = new Set(named.flatMap((each) => /^(?:\w+ )?[\w.]*?(\w+)(?:\(|$)/.exec(each)?.[1] ?? []));
  const found = [...owners].flatMap((owner) => parametersOf(owner).filter(({ name }) => name === statement.name));
  const [assignment] = new Set(found.map(({ value }) => value)).size === 1 ? found : [];
  const result = assignment && agreementOf(statement, assignment, statement.name);
  const doubts = doubtsAmong(/^(0|-1)$/.test(assignment?.value ?? '') && 'empty-default');
  return result && { statement, assignment, result, doubts };
}

/** Gives the parameters with a literal default of all functions and classes of a name. */
type ParameterLookup = (owner: string) => Assignment[];

function parametersIn(code: CodeText): ParameterLookup {
  const heads = new Map<CodeFile, RegExpExecArray[]>();
  const headsOf = (owner: string, file: CodeFile): RegExpExecArray[] =>
    remembered(heads, file, () => [...file.text.matchAll(HEAD)]).filter(([, , name]) => name === owner);
  return once((owner: string) =>
    code.filesNaming(owner).flatMap((file) =>
      headsOf(owner, file).flatMap(({ 0: head, 1: isClass, index }) => {
        const end = index + head.length;
        const maker = isClass ? CONSTRUCTOR.exec(file.text.slice(end)) : undefined;
        if (maker === null || maker?.[0] === 'class ') return [];
        const start = end + (maker?.index ?? 0);
        return assignmentsIn(file, start, PARAMETERS.exec(file.text.slice(start, start + 5000))?.[0] ?? '');
      }),
    ),
  );
}

function assignmentsIn(file: CodeFile, start = 0, part = file.text): Assignment[] {
  return [...part.matchAll(ASSIGNMENT)].map(({ 0: text, 1: name = '', 2: literal = '', index }) => ({
    ...{ file, text, name },
    offset: start + index,
    value: plainValue(literal),
  }));
}

function leafOf(name: string): string {
  return folded(pathOf(name).at(-1) ?? '').replace(/^default|default$/, '');
}
