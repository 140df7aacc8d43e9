import type { Mention } from '../../prose/mentions.js';
import { kindOfName, namesOf } from '../../settings/setting.js';
import { isCompound } from '../source/words.js';
import {
  type Alternative,
  hasAddedSuffix,
  isAmongOurs,
  type Lookup,
  mostLike,
  type Standing,
  withoutSiblings,
} from './unknown.js';

/** Libraries add these by themselves. */
const BUILT_IN = /^--(help\b.*|version)$/;
/** From this share of the docs' own command lines, the catalog is taken to have all the flags. */
const COMPLETE = 0.9;

export function flagChecker({ audited, code, programs }: Lookup): (mention: Mention) => Standing {
  const catalog = audited.catalog();
  const flags = audited.mentions().filter(({ name }) => kindOfName(name) === 'flag');
  const isDeclared = (name: string): boolean => [name, positive(name)].some((each) => catalog.find(each));
  const isWritten = ({ name, path }: Mention): boolean =>
    isDeclared(name) || [path.at(-1) ?? '', positive(name)].some((word) => code.mentions(word));

  const run = [...new Set(flags.filter((each) => programs.runsOwn(each)).map(({ name }) => name))];
  const isComplete =
    run.some(isDeclared) &&
    run.filter((name) => !isDeclared(name) && !BUILT_IN.test(name) && code.has(name)).length <=
      Math.max(1, run.length * (1 - COMPLETE));
  const alternatives: Alternative[] = [
    ...catalog.settings.flatMap((setting) =>
      namesOf(setting).flatMap((name) => (kindOfName(name) === 'flag' ? [{ name, citation: setting.citation }] : [])),
    ),
    ...[...new Set(flags.map(({ name }) => name))].flatMap((name) =>
      !isDeclared(name) && isCompound(name) && code.has(name) ? [{ name }] : [],
    ),
  ];

  return (mention) => {
    const { name, path, program, sentence, form } = mention;
    const word = path.at(-1) ?? '';
    if (program && !programs.runsOwn(mention)) return undefined;
    if (isDeclared(name) || BUILT_IN.test(name)) return 'known';
    if (!/^--.*\w$/.test(name)) return undefined;
    if (!program && (programs.isShownWithOther(name) || (form === 'prose' && programs.namesOther(sentence))))
      return undefined;
    const isOurs = program !== undefined || isAmongOurs(mention, isWritten);
    if (isOurs === false || hasAddedSuffix(name, code)) return undefined;
    const likely = mostLike(name, withoutSiblings(alternatives, mention));
    if (!code.has(word) && !code.has(positive(name))) return { word, isOurs: isOurs === true, likely };

    // The word stands in the code, but that may be by chance.
    const isSpelledOut = [name, `"${word}"`, `'${word}'`].some((literal) => code.hasLiteral(literal));
    if (!program || !isComplete || isSpelledOut || path.length > 1) return 'known';
    return { word, isOurs: true, likely };
  };
}

function positive(flag: string): string {
  return flag.replace(/^--no-/, '--');
}
