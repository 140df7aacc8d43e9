import { isCompound } from '../../code/names.js';
import type { Mention } from '../../prose/mentions.js';
import { spansOf } from '../../prose/sentences.js';
import { kindOfName } from '../../settings/setting.js';
import {
  type Alternative,
  type Answer,
  declaredNames,
  isAmongOurs,
  isPutTogether,
  type Lookup,
  mostLike,
  withoutSiblings,
} from './unknown.js';

/** Libraries add these by themselves. */
const BUILT_IN = /^--(help\b.*|version)$/;
const READS_FLAGS = /\b(p?flags?|flagset|argv|add_argument|getopt\w*|yargs|commander|click|cobra|kingpin)\b/i;
/** From this share of the docs' own command lines, the catalog is taken to have all the flags. */
const COMPLETE = 0.9;

export function flagChecker({ audited, code, ownership, misspelt }: Lookup): (mention: Mention) => Answer {
  const catalog = audited.catalog();
  const flags = audited.mentions().filter(({ name }) => kindOfName(name) === 'flag');
  const isDeclared = (name: string): boolean => [name, positive(name)].some((each) => catalog.find(each));
  const isWritten = ({ name, path }: Mention): boolean =>
    isDeclared(name) || [path.at(-1) ?? '', positive(name)].some((word) => code.mentions(word));

  const declared = declaredNames(audited, 'flag');
  const homes = new Set(declared.map(({ citation }) => citation.path));
  const run = [...new Set(flags.filter(({ program = '' }) => ownership.isOwn(program)).map(({ name }) => name))];
  const isComplete =
    run.some(isDeclared) &&
    run.filter((name) => !isDeclared(name) && !BUILT_IN.test(name) && code.has(name)).length <=
      Math.max(1, run.length * (1 - COMPLETE));
  const alternatives: Alternative[] = [
    ...declared,
    ...[...new Set(flags.map(({ name }) => name))].flatMap((name) =>
      !isDeclared(name) && isCompound(name) && code.has(name) ? [{ name }] : [],
    ),
  ];

  return (mention) => {
    const { name, path, program, sentence, form } = mention;
    const word = path.at(-1) ?? '';
    if (program && !ownership.isOwn(program)) return undefined;
    if (isDeclared(name) || BUILT_IN.test(name)) return 'known';
    if (!/^--.*\w$/.test(name)) return undefined;
    if (!program && (ownership.isShownWithOther(name) || (form === 'prose' && ownership.namesOther(sentence))))
      return undefined;
    const slip = misspelt(word, alternatives, !isComplete);
    if (slip) return slip;
    const isOurs = program !== undefined || isAmongOurs(mention, isWritten);
    if (isOurs === false || isPutTogether(name, code)) return undefined;
    const likely = mostLike(name, withoutSiblings(alternatives, mention));
    const isRun =
      program !== undefined ||
      spansOf(sentence.text).some((span) => ownership.isOwn(/^\S+(?= )/.exec(span.code)?.[0] ?? ''));
    const isClosed = isComplete && isRun && path.length === 1;
    if (!code.has(word) && !code.has(positive(name)))
      return { word, isOurs: isOurs === true || isClosed, isClosed, likely };

    // The word stands in the code, but that may be by chance.
    const strings = [word, word.replaceAll('-', '_')].flatMap((each) => [`"${each}"`, `'${each}'`]);
    const isSpelledOut =
      code.hasLiteral(name) ||
      strings
        .flatMap((each) => code.filesWith(each))
        .some(({ path, text }) => homes.has(path) || READS_FLAGS.test(text));
    if (!program || !isComplete || isSpelledOut || path.length > 1) return 'known';
    return { word, isOurs: true, isClosed: !isCompound(word), likely };
  };
}

function positive(flag: string): string {
  return flag.replace(/^--no-/, '--');
}
