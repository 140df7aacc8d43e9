import { escapeRegExp } from '../../base/text-search.js';
import { otherTime } from '../../prose/hedges.js';
import type { Side } from '../../prose/sentences.js';
import { citeSentence, placeOf, proseOf, unmarked } from '../../prose/sentences.js';
import { isConstant, type Statement, statementsIn } from '../../prose/statements.js';
import { symbolQuery } from '../../upstream/source/queries/symbol.js';
import type { Evidence } from '../../watch/evidence.js';
import { type Disagreement, disagreement } from '../defaults/disagreement.js';
import { cite, inReference, inSource } from '../defaults/setting-evidence.js';
import { type Known, SettingIndex } from '../defaults/setting-index.js';
import type { Candidate } from '../finding.js';
import type { Rule, Scene } from '../rule.js';

/** What follows a default that holds only somewhere. */
const QUALIFIED = /^\)?,? ?\(?(for|on|in|under|with|if|unless|when|or|at)\b(?! (unset|omitted|not set|empty|absent))/;

export const statedDefault: Rule = {
  kind: 'stated-default',
  description: "A default in prose, a description or another table differs from the source's or the reference's.",
  async find(scene) {
    const index = new SettingIndex(scene.settings);
    const referencePage = scene.settings.reference[0]?.citation.path;
    const found: (Candidate | undefined)[] = [];
    for (const statement of scene.sentences().flatMap(statementsIn)) {
      // The reference's own column has a rule of its own.
      if ('column' in statement.lead && statement.sentence.page.path === referencePage) continue;
      found.push(
        await (isConstant(statement.name) ? ofConstant(statement, scene) : ofSetting(statement, index, scene)),
      );
    }
    return found.filter((candidate) => candidate !== undefined);
  },
};

async function ofSetting(statement: Statement, index: SettingIndex, scene: Scene): Promise<Candidate | undefined> {
  const { name, value, sentence } = statement;
  const { candidates, settled } = index.meaning(name, sentence.page, sentence.section);
  const differs = ({ key, actual, also }: Known): Disagreement | undefined =>
    actual && also.every((other) => disagreement(value, other, key))
      ? disagreement(value, actual.value, key)
      : undefined;
  const [setting, ...others] = candidates;
  const found = setting && differs(setting);
  if (!setting?.actual || !found || !others.every(differs)) return undefined;

  const { value: actual, citation, inSource: isSource } = setting.actual;
  const isAmbiguous = !settled && (await hasNamesake(candidates, scene));
  // A page about a whole family of tables, none of which has the stated default, is wrong whichever it means.
  const family = sentence.page.path
    .split(/[/.]/)
    .some((part) => candidates.every(({ key }) => key.startsWith(`${part}.`)));
  const doubt =
    (others.length > 0 && !family && 'several settings have this name') ||
    (isAmbiguous && 'something else in the source has this name too') ||
    (/^(0|-1|\[\]|)$/.test(actual) && 'such a default often stands for "inherit" or "no limit"') ||
    undefined;
  const against = [
    isSource && setting.source ? inSource(setting.source) : [],
    setting.reference ? inReference(setting.reference) : [],
  ];
  const subject = others.length > 0 || isAmbiguous || name.includes('.') ? name : setting.spelled;
  return candidate(
    statement,
    { ...found, doubt: doubt ?? found.doubt },
    {
      subject,
      key: setting.key,
      holder: isSource ? 'the source' : 'the reference',
      side: cite(citation, actual),
      evidence: against.flat(),
    },
  );
}

/** Whether the name is a plain word, or a file other than the settings' own has a parameter or field of it. */
async function hasNamesake(settings: Known[], scene: Scene): Promise<boolean> {
  const leaf = settings[0]?.key.split('.').at(-1) ?? '';
  if (!/[_A-Z-]/.test(leaf)) return true;
  const homes = new Set(settings.flatMap(({ source }) => source?.citation.path ?? []));
  const declares = new RegExp(`"${escapeRegExp(leaf)}"\\s*[:)]|^pub ${escapeRegExp(leaf)}: `);
  for (const { path, text } of homes.size > 0 ? (await scene.code()).linesWith(leaf) : []) {
    if (!homes.has(path) && declares.test(text)) return true;
  }
  return false;
}

async function ofConstant(statement: Statement, scene: Scene): Promise<Candidate | undefined> {
  const { name, value } = statement;
  const { upstream, version } = scene;
  const search = await upstream.source.search(
    version.commit,
    (await scene.code()).filesWith(name),
    symbolQuery([name]),
  );
  scene.problems.push(...search.failures.map(({ problem }) => problem));
  const definitions = search.found.filter(({ part }) => part === 'code');
  const [first, ...others] = definitions;
  // A constant that holds text is often the name of an environment variable, whose default is another matter.
  const differences = definitions.map(
    (each) => /^(-?[\d.]+|true|false)$/.test(each.value ?? '') && disagreement(value, each.value ?? '', name),
  );
  const [found] = differences;
  if (!first?.value || !found || !differences.every(Boolean)) return undefined;
  const { path, line, quote } = first;
  const doubt = others.some((other) => other.value !== first.value) ? 'several constants have this name' : found.doubt;
  return candidate(
    statement,
    { ...found, doubt },
    {
      subject: name,
      key: name,
      holder: 'the source',
      side: cite({ path, line, quote, url: upstream.repository.fileUrl(version.commit, path, line) }, first.value),
      evidence: [{ file: path, symbol: [name] }],
    },
  );
}

function candidate(
  statement: Statement,
  { value, doubt }: Disagreement,
  actual: { subject: string; key: string; holder: string; side: Side; evidence: Evidence[] },
): Candidate {
  const { sentence } = statement;
  const { subject, side } = actual;
  const written = /[a-z%]$/i.test(statement.value) && /^-?\d/.test(value) ? unmarked(statement.value) : value;
  const rest = proseOf(sentence.text)
    .slice(sentence.text.indexOf(statement.value) + statement.value.length)
    .replace(/^`/, '');
  const namesActual = new RegExp(`default\\w*\\W+(\\w+\\W+){0,2}${escapeRegExp(side.value ?? '')}\\b`, 'i').test(
    sentence.paragraph,
  );
  const hedge =
    (QUALIFIED.test(rest) || namesActual) && !('column' in statement.lead)
      ? 'the text qualifies this default'
      : undefined;
  return {
    subject,
    summary: `The docs give ${written} as the default of ${subject}; ${actual.holder} has ${side.value}.`,
    docs: citeSentence(sentence, value),
    against: side,
    doubt: doubt ?? otherTime(sentence) ?? hedge,
    essence: [actual.key, value, side.value],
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
