import { type Retirement, retirementOf } from '../../code/deprecation.js';
import { isComment } from '../../code/search.js';
import { markupOf } from '../../formats/markup/markups.js';
import { isOrdinaryWord } from '../spellings.js';
import { isVerbatim, type Mention, type Said, type TextWitness } from '../testimony.js';

// The witnesses that describe the program, and are no part of it.

const ELSEWHERE = /(^|\/)(\.[^/]+|tests?|spec|e2e|test-?data|fixtures?|vendor|node_modules|i18n|versioned_docs)\//i;
const RECORD = /change-?log|changes|history|news|releases?|upgrad|migrat|blog|deprecat|breaking/i;
const CONFIG = '(ya?ml|toml|json[c5]?|ini|conf|cfg|properties|env|php|xml|hcl|rb|py|js)';
const SAMPLE = new RegExp(
  `(example|sample|template|dist)[^/]*\\.${CONFIG}(\\.in)?$|\\.${CONFIG}[.-](example|sample|dist|template|default)$|\\.(conf|ini|cfg|env)(\\.in)?$|^(conf|config|etc)/[^/]+\\.(ya?ml|toml|properties)$|(^|/)[\\w.-]*compose[\\w.-]*\\.ya?ml$`,
);

/** The image's Dockerfile, which sets variables and gives the program its command. */
export const image: TextWitness = {
  name: 'image',
  reads: (path) => /(^|\/)(Docker|Container)file[^/]*$/.test(path) && !ELSEWHERE.test(path),
  testify(mention) {
    const { line, name, spelling } = mention;
    if (isComment(line) || !isVerbatim(mention) || spelling.dropped > 0) return undefined;
    const isSet = name.kind === 'variable' ? /^\s*(ENV\s|\w+=)/.test(line) : /^(CMD|ENTRYPOINT)\b/.test(line);
    return isSet ? { says: 'offered' } : undefined;
  },
};

/** A sample config. A key in it shows that the name exists, even on a line that is commented out. */
export const sample: TextWitness = {
  name: 'sample',
  reads: (path) => SAMPLE.test(path) && !ELSEWHERE.test(path) && path.split('/').length <= 4,
  testify(mention) {
    const { line, start, end, name, spelling } = mention;
    if (!isVerbatim(mention) && !(name.kind === 'variable' && spelling.dropped > 0)) return undefined;
    const opensLine = /^[\s#;/-]*(export |\$\w+\[)?["'[<]*$/.test(line.slice(0, start));
    const isKey = opensLine && /^["'\]]*(\s*[:=>]|\s*$|\s+\S+\s*$|\s+["'\d/])/.test(line.slice(end));
    const isDefined = /^[\s#/]*\w+\(['"]$/.test(line.slice(0, start)) && /^['"],/.test(line.slice(end));
    return inProse(mention) ?? (isKey || isDefined ? { says: 'offered' } : undefined);
  },
};

/** The docs and manual pages, but for those that record the past. */
export const docs: TextWitness = {
  name: 'docs',
  reads: (path) =>
    (markupOf(path) !== undefined || /\.[158](\.in|\.xml)?$/.test(path)) &&
    !/\.html?$/.test(path) &&
    !ELSEWHERE.test(path) &&
    !RECORD.test(path),
  testify: (mention) => (isNamed(mention) ? (inProse(mention) ?? { says: 'offered' }) : undefined),
};

/** Whether prose has the name as a name. An ordinary word must be marked as code. */
export function isNamed(mention: Mention): boolean {
  const { line, start, end, spelling, name } = mention;
  const [before, after] = [line.slice(0, start), line.slice(end)];
  if (!isVerbatim(mention) || /\w[./]$/.test(before)) return false;
  if (name.kind === 'command')
    return new RegExp(`(\`|^\\W*)[\\w./-]+ ${name.name.replace(/[^\w -]/g, '.')}$`).test(line.slice(0, end));
  if (name.kind === 'flag' && before.endsWith('-')) return true;
  return !isOrdinaryWord(spelling.text) || (/[`'"]$/.test(before) && /^[`'":= ]/.test(after));
}

/** What a sentence says has become of the name. Prose cannot refuse a name, so one that it calls gone is a leftover. */
function inProse({ line, start, end, spelling }: Mention): Said | undefined {
  const told: Retirement | undefined = spelling.dropped > 0 ? undefined : retirementOf(line, start, end);
  return told && { says: told.says === 'deprecated' ? 'deprecated' : 'leftover', replacedBy: told.replacedBy };
}
