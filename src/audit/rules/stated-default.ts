import { spokenValue, type Value } from '../../base/compare-values.js';
import { escapeRegExp } from '../../base/text-search.js';
import { clip } from '../../base/words.js';
import { isNamedAsRecord } from '../../prose/records.js';
import { citeSentence, placeOf, type Side, unmarked } from '../../prose/sentences.js';
import { isConstant, type Statement } from '../../prose/statements.js';
import { symbolQuery } from '../../upstream/source/queries/symbol.js';
import type { Evidence } from '../../watch/evidence.js';
import type { Audited } from '../audited.js';
import { type Assigned, assignedInCode } from '../defaults/assigned.js';
import { type Agreement, agreement } from '../defaults/disagreement.js';
import { defaultDoubt, isFilledIn, ownerDoubt, textDoubt } from '../defaults/doubts.js';
import { cite, inReference, inSource } from '../defaults/setting-evidence.js';
import { type Known, type Meaning, SettingIndex } from '../defaults/setting-index.js';
import { type Compared, weigh } from '../defaults/weigh.js';
import type { Candidate } from '../finding.js';
import type { Rule } from '../rule.js';
import type { CodeText } from '../source/code-text.js';

export const statedDefault: Rule = {
  kind: 'stated-default',
  description: "A default in prose, a list, an example or a table differs from the source's or the reference's.",
  compares: 'defaults',
  async find(audited) {
    const index = new SettingIndex(audited);
    const referencePage = audited.settings.reference[0]?.citation.path;
    const all: (Compared | undefined)[] = [];
    const unread: Statement[] = [];
    for (const statement of audited.statements()) {
      // The reference's own column has a rule of its own.
      if ('column' in statement.lead && statement.sentence.page.path === referencePage) continue;
      const meaning = index.meaning(statement);
      if (meaning.candidates.some(({ actual }) => actual)) all.push(await ofSetting(statement, meaning, audited));
      else if (meaning.candidates.length === 0 && isConstant(statement.name))
        all.push(await ofConstant(statement, audited));
      else unread.push(statement);
    }
    if (unread.length > 0) {
      const code = await audited.code();
      for (const each of assignedInCode(unread, code)) all.push(ofAssignment(each, code, audited));
    }
    return weigh(
      all.filter((each) => each !== undefined),
      audited,
    );
  },
};

async function ofSetting(statement: Statement, meaning: Meaning, audited: Audited): Promise<Compared | undefined> {
  const { name, value, sentence } = statement;
  const { candidates } = meaning;
  const fares = ({ key, actual, also }: Known): Agreement =>
    actual && (also && agreement(value, also, key) === 'agrees' ? 'agrees' : agreement(value, actual, key));
  const results = candidates.map(fares);
  const setting = candidates[Math.max(0, results.indexOf('agrees'))];
  if (!setting?.actual) return undefined;
  const { key, actual, source, reference } = setting;
  const compared = { page: sentence.page.path, against: cite(actual.citation, actual.value), key };
  if (results.includes('agrees')) return compared;
  const [differs] = results;
  if (typeof differs !== 'object' || results.includes(undefined)) return undefined;

  if (await isFilledIn(setting, differs.value, audited)) return undefined;
  const owner = await ownerDoubt(meaning, compared.page, audited);
  const finding = candidate(statement, differs.value, audited, {
    ...actual,
    subject: candidates.length > 1 || owner || /^[-A-Z]|\./.test(name) ? name : setting.spelled,
    key: meaning.firstKey ?? key,
    holder: actual.inSource ? 'the source' : 'the reference',
    side: compared.against,
    evidence: [...(actual.inSource && source ? inSource(source) : []), ...(reference ? inReference(reference) : [])],
  });
  // That a setting once had this value says little about which setting is meant, where the value is true or false.
  if (owner && !owner.isLiftedByTrust && /^(true|false)$/.test(differs.value)) finding.doubt ??= owner.reason;
  const pairings = [owner, defaultDoubt(setting), differs.doubt];
  return { ...compared, finding, value: differs.value, pairings };
}

async function ofConstant(statement: Statement, audited: Audited): Promise<Compared | undefined> {
  const { name, value, sentence } = statement;
  const { upstream, version, problems } = audited;
  // Only a file that assigns to the name is worth parsing.
  const assigns = new RegExp(`\\b${name}\\b[^=\\n()]*=(?!=)`);
  const files = (await audited.code()).filesWith(name).filter(({ text }) => assigns.test(text));
  const search = await upstream.source.search(version.commit, files, symbolQuery([name]));
  problems.push(...search.failures.map(({ problem }) => problem));
  const definitions = search.found.filter(({ part }) => part === 'code');
  const [first, ...others] = definitions;
  // A constant that holds text is often the name of an environment variable, whose default is another matter.
  const results = definitions.map(({ value: actual = '', unit }) =>
    /^(-?[\d.]+|true|false)$/.test(actual) ? agreement(value, { value: actual, unit }, name) : undefined,
  );
  if (!first?.value) return undefined;
  const against = { ...audited.cite(first.path, first.line, first.quote), value: first.value };
  const compared = { page: sentence.page.path, against, key: name };
  if (results.includes('agrees')) return compared;
  const [differs] = results;
  if (typeof differs !== 'object' || results.includes(undefined)) return undefined;
  const finding = candidate(statement, differs.value, audited, {
    value: first.value,
    unit: first.unit,
    subject: name,
    key: name,
    holder: 'the source',
    side: against,
    evidence: [{ file: first.path, symbol: [name] }],
  });
  const pairing = others.some((other) => other.value !== first.value)
    ? { reason: 'several constants have this name' }
    : undefined;
  return { ...compared, finding, value: differs.value, pairings: [pairing] };
}

function ofAssignment({ statement, assignment, result }: Assigned, code: CodeText, audited: Audited): Compared {
  const { path, text, value } = assignment;
  const { name, sentence } = statement;
  const compared = { page: sentence.page.path, against: { where: path, quote: text, value }, key: name };
  if (result === 'agrees') return compared;
  const line = [...code.linesWith(text)].find((each) => each.path === path);
  const against = { ...audited.cite(path, line?.line, clip(line?.text ?? text)), value };
  const finding = candidate(statement, result.value, audited, {
    value,
    subject: name,
    key: name,
    holder: 'the source',
    side: against,
    evidence: [{ file: path, contains: text, refutes: true }],
  });
  const pairings = [{ reason: 'the code gives the name this value, but perhaps not as its default' }, result.doubt];
  return { ...compared, against, finding, value: result.value, pairings };
}

function candidate(
  statement: Statement,
  value: string,
  audited: Audited,
  actual: Value & { subject: string; key: string; holder: string; side: Side; evidence: Evidence[] },
): Candidate {
  const { subject, side } = actual;
  const written = /[a-z%]`?$/i.test(statement.value) && /^-?\d/.test(value) ? unmarked(statement.value) : value;
  return {
    subject,
    summary: `The docs give ${written} as the default of ${subject}; ${actual.holder} has ${spokenValue(actual) || '""'}.`,
    docs: citeSentence(statement.sentence, value),
    against: side,
    doubt: textDoubt(statement, actual.value, audited),
    isWithheld: isNamedAsRecord(statement.sentence.page.path),
    identity: [actual.key, value, side.value],
    claim: {
      says: `${subject} is ${written} by default.`,
      value,
      docs: onPage(statement, value),
      against: actual.evidence,
    },
  };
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
