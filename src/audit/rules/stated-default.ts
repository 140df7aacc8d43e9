import { spokenValue, type Value } from '../../base/compare-values.js';
import { escapeRegExp } from '../../base/text-search.js';
import { isNamedAsRecord } from '../../prose/records.js';
import { citeSentence, placeOf, type Side, unmarked } from '../../prose/sentences.js';
import { isConstant, type Statement, statementsIn, statementsInExample } from '../../prose/statements.js';
import { symbolQuery } from '../../upstream/source/queries/symbol.js';
import type { Evidence } from '../../watch/evidence.js';
import type { Audited } from '../audited.js';
import { type Assigned, assignedInCode, inSignatures } from '../defaults/assigned.js';
import {
  type Agreement,
  agreementOf,
  type Disagreement,
  NOT_COMPARABLE,
  rewritten,
  SAYS_NONE,
} from '../defaults/disagreement.js';
import { defaultDoubt, FILLED_IN, isFilledIn, ownerDoubt, textDoubt } from '../defaults/doubts.js';
import { inReference, inSource } from '../defaults/setting-evidence.js';
import { type Known, type Meaning, SettingIndex } from '../defaults/setting-index.js';
import { type Compared, weigh } from '../defaults/weigh.js';
import { type DoubtId, doubtsAmong } from '../doubts.js';
import { mendIn, type Rule, type Uncompared } from '../finding.js';
import { lineAt } from '../source/code-text.js';

const NOT_FOUND = 'no setting, constant or parameter of this name was found';

/** A string says why the two could not be compared. */
type Result = Compared | string;

export const statedDefault: Rule = {
  kind: 'stated-default',
  description: "A default in prose, a list, an example or a table differs from the source's or the reference's.",
  compares: 'defaults',
  async find(audited) {
    const index = new SettingIndex(audited);
    const referencePage = audited.settings.reference[0]?.citation.path;
    const results = new Map<Statement, Result>();
    const unread: Statement[] = [];
    const statements = [...audited.sentences().flatMap(statementsIn), ...audited.blocks().flatMap(statementsInExample)];
    for (const statement of statements) {
      const { name, lead, sentence } = statement;
      // The reference's own column has a rule of its own.
      if (('column' in lead && sentence.page.path === referencePage) || isNamedAsRecord(sentence.page.path)) continue;
      const meaning = name ? index.meaning(statement) : undefined;
      let result: Result = 'the text does not show whose default it is';
      if (meaning?.candidates.some(({ actual }) => actual)) result = await ofSetting(statement, meaning, audited);
      else if (meaning) {
        const [setting] = meaning.candidates;
        result = setting
          ? withoutValue(statement, setting, audited)
          : isConstant(name)
            ? await ofConstant(statement, audited)
            : NOT_FOUND;
        if (typeof result === 'string') unread.push(statement);
      }
      results.set(statement, result);
    }
    const code = await audited.code();
    for (const each of [...assignedInCode(unread, code), ...inSignatures(audited.sentences(), code)])
      results.set(each.statement, ofAssignment(each, audited));
    return weigh(
      [...results].flatMap(([{ name, value, sentence, isOfConstant }, result]): (Compared | Uncompared)[] => {
        if (typeof result !== 'string') return [result];
        return isOfConstant || SAYS_NONE.test(value)
          ? []
          : [{ page: sentence.page.path, line: sentence.line, name, reason: result }];
      }),
      audited,
    );
  },
};

function withoutValue({ value, sentence }: Statement, { key, source }: Known, audited: Audited): Result {
  if (source?.default.kind === 'unknown') return `its default could not be worked out: ${source.default.reason}`;
  if (source && SAYS_NONE.test(value))
    return { page: sentence.page.path, against: audited.cite(source.citation, 'none'), key };
  return 'its declaration has no default, so other code may give it one';
}

async function ofSetting(statement: Statement, meaning: Meaning, audited: Audited): Promise<Result> {
  const { name, sentence } = statement;
  const { candidates } = meaning;
  const results = candidates.map(
    ({ key, actual, also }): Agreement =>
      also && agreementOf(statement, also, key) === 'agrees' ? 'agrees' : actual && agreementOf(statement, actual, key),
  );
  const setting = candidates[Math.max(0, results.indexOf('agrees'))];
  if (!setting?.actual) return 'several settings have this name, and the default of one is not known';
  const { key, actual, source, reference } = setting;
  const [page, side] = [sentence.page.path, audited.cite(actual.citation, actual.value)];
  if (results.includes('agrees')) return { page, against: side, key };
  const [differs] = results;
  if (typeof differs !== 'object' || results.includes(undefined)) return NOT_COMPARABLE;
  if (await isFilledIn(setting, differs.value, audited)) return FILLED_IN;
  const owner = await ownerDoubt(meaning, page, audited);
  const compared = differing(statement, differs, audited, {
    ...actual,
    subject: candidates.length > 1 || owner || /^[-A-Z]|\./.test(name) ? name : setting.spelled,
    key: meaning.firstKey ?? key,
    holder: actual.inSource ? 'the source' : 'the reference',
    side,
    evidence: [...(actual.inSource && source ? inSource(source) : []), ...(reference ? inReference(reference) : [])],
    doubts: doubtsAmong(owner, defaultDoubt(setting)),
    isCertain: actual.inSource && candidates.every((each) => each.actual?.value === actual.value),
  });
  return { ...compared, key };
}

async function ofConstant(statement: Statement, audited: Audited): Promise<Result> {
  const { name, sentence } = statement;
  const { upstream, version, problems } = audited;
  // Only a file that assigns to the name is worth parsing.
  const assigns = new RegExp(`\\b${name}\\b[^=\\n()]*=(?!=)`);
  const files = (await audited.code()).filesNaming(name).filter(({ text }) => assigns.test(text));
  const entries = files.map(({ id, path }) => ({ id, path }));
  const search = await upstream.source.search(version.commit, entries, symbolQuery([name]));
  problems.push(...search.failures.map(({ problem }) => problem));
  const definitions = search.found.filter(({ part }) => part === 'code');
  const [first, ...others] = definitions;
  // A constant that holds text is often the name of an environment variable, whose default is another matter.
  const results = definitions.map(({ value = '', unit }) =>
    /^(-?[\d.]+|true|false)$/.test(value) ? agreementOf(statement, { value, unit }, name) : undefined,
  );
  if (!first?.value) return NOT_FOUND;
  const side = audited.cite(first, first.value);
  if (results.includes('agrees')) return { page: sentence.page.path, against: side, key: name };
  const [differs] = results;
  if (typeof differs !== 'object' || results.includes(undefined)) return NOT_COMPARABLE;
  const isAlone = others.every((other) => other.value === first.value);
  return differing(statement, differs, audited, {
    value: first.value,
    unit: first.unit,
    side,
    evidence: [{ file: first.path, symbol: [name] }],
    doubts: isAlone ? [] : ['several-settings'],
    isCertain: isAlone,
  });
}

function ofAssignment({ statement, assignment, result, doubts }: Assigned, audited: Audited): Compared {
  const { file, offset, text, value } = assignment;
  const side = audited.cite(lineAt(file, offset), value);
  if (result === 'agrees') return { page: statement.sentence.page.path, against: side, key: statement.name };
  const evidence = [{ file: file.path, contains: text, refutes: true }];
  return differing(statement, result, audited, { value, side, evidence, doubts, isCertain: true });
}

/** The default that a statement is held against. Its `subject` and `key` are the name in the docs unless they are given. */
interface Actual extends Value {
  subject?: string;
  key?: string;
  holder?: string;
  side: Side;
  evidence: Evidence[];
  doubts: DoubtId[];
  /** If the docs are wrong, this is what they should say. */
  isCertain: boolean;
}

function differing(statement: Statement, differs: Disagreement, audited: Audited, actual: Actual): Compared {
  const { name, sentence, offset } = statement;
  const { subject = name, key = name, holder = 'the source', side } = actual;
  const { value } = differs;
  const written = /[a-z%]`?$/i.test(statement.value) && /^-?\d/.test(value) ? unmarked(statement.value) : value;
  const right = actual.isCertain ? rewritten(statement.value, actual, key) : undefined;
  const finding = {
    subject,
    summary: `The docs give ${written} as the default of ${subject}; ${holder} has ${spokenValue(actual) || '""'}.`,
    docs: citeSentence(sentence, value),
    against: side,
    doubts: doubtsAmong(textDoubt(statement, actual.value, audited), ...actual.doubts, ...differs.doubts),
    mend: right && mendIn(sentence, right.from, right.to, offset),
    identity: [key, value, side.value],
    claim: {
      says: `${subject} is ${written} by default.`,
      value,
      docs: onPage(statement, value),
      against: actual.evidence,
    },
  };
  return { page: sentence.page.path, against: side, key, finding, value };
}

function onPage({ sentence, lead, name }: Statement, value: string): Evidence[] {
  const first = sentence.cell?.row.cells[0]?.text;
  const place = { ...placeOf(sentence), ...(first && sentence.cell?.column && { row: first }) };
  const literal = /^-?\d/.test(value) ? String.raw`(-?\d[\d,_]*(?:\.\d+)?)` : String.raw`"?([\w.-]*\w)`;
  const words = 'words' in lead ? escapeRegExp(unmarked(lead.words)).replace(/^\W+ /, '') : '';
  const reads: Evidence[] =
    'column' in lead
      ? [{ ...place, column: lead.column }]
      : [words, `${escapeRegExp(name)}\\b[^=]{0,300}?${words}`].map((before) => ({
          ...place,
          match: `${before}${literal}`,
        }));
  return [...reads, { ...place, contains: unmarked(sentence.text) }];
}
