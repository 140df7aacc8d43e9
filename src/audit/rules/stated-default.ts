import { spokenValue, type Value } from '../../base/compare-values.js';
import { escapeRegExp } from '../../base/text-search.js';
import { citeSentence, placeOf, type Side, unmarked } from '../../prose/sentences.js';
import { isConstant, type Statement } from '../../prose/statements.js';
import { symbolQuery } from '../../upstream/source/queries/symbol.js';
import type { Evidence } from '../../watch/evidence.js';
import type { Audited } from '../audited.js';
import { type Agreement, agreement } from '../defaults/disagreement.js';
import { defaultDoubt, isFilledIn, ownerDoubt, textDoubt } from '../defaults/doubts.js';
import { cite, inReference, inSource } from '../defaults/setting-evidence.js';
import { type Known, type Meaning, SettingIndex } from '../defaults/setting-index.js';
import { type Compared, weigh } from '../defaults/weigh.js';
import type { Candidate } from '../finding.js';
import type { Rule } from '../rule.js';

export const statedDefault: Rule = {
  kind: 'stated-default',
  description: "A default in prose, a list, an example or a table differs from the source's or the reference's.",
  compares: 'defaults',
  async find(audited) {
    const index = new SettingIndex(audited);
    const referencePage = audited.settings.reference[0]?.citation.path;
    const all: (Compared | undefined)[] = [];
    for (const statement of audited.statements()) {
      // The reference's own column has a rule of its own.
      if ('column' in statement.lead && statement.sentence.page.path === referencePage) continue;
      const meaning = index.meaning(statement);
      if (meaning.candidates.length > 0) all.push(await ofSetting(statement, meaning, audited));
      else if (isConstant(statement.name)) all.push(await ofConstant(statement, audited));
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
  const doubts = [owner, defaultDoubt(setting), { pairing: differs.doubt }].filter(({ pairing }) => pairing);
  const finding = candidate(statement, differs.value, audited, {
    ...actual,
    subject: candidates.length > 1 || owner.pairing || /^[-A-Z]|\./.test(name) ? name : setting.spelled,
    key: meaning.firstKey ?? key,
    holder: actual.inSource ? 'the source' : 'the reference',
    side: compared.against,
    evidence: [...(actual.inSource && source ? inSource(source) : []), ...(reference ? inReference(reference) : [])],
  });
  // That a setting once had this value says little about which setting is meant, where the value is true or false.
  if (owner.pairing && !owner.isLiftedByTrust && /^(true|false)$/.test(differs.value)) finding.doubt ??= owner.pairing;
  const isLiftedByTrust = doubts.every((doubt) => 'isLiftedByTrust' in doubt);
  return { ...compared, finding, value: differs.value, pairing: doubts[0]?.pairing, isLiftedByTrust };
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
  const pairing = others.some((other) => other.value !== first.value) ? 'several constants have this name' : undefined;
  return { ...compared, finding, value: differs.value, pairing };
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
