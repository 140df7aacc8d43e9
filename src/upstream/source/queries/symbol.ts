import { escapeRegExp } from '../../../base/text-search.js';
import { languageOf } from '../../../formats/code/languages.js';
import type { Declared, Outline } from '../../../formats/code/outline.js';
import { lineFinder, quoteAt, within } from '../../../formats/lines.js';
import type { SourceFile } from '../files.js';
import { hasWords, type Match, type Query } from '../query.js';

export const PARSED = {
  reads: (path: string): boolean => languageOf(path) !== undefined,
  kinds: 'Rust, TypeScript, JavaScript, Python or Go',
};

/** `typed` are names such as `LIMIT`, `Config::LIMIT`, `Config.limit` or `limit()`. */
export function symbolQuery(typed: string[]): Query {
  const names = typed.map((name) => name.trim().replace(/\(\)$/, '').replaceAll('::', '.'));
  const isWanted = ({ name, owner }: Declared): boolean =>
    names.some((each) => each.endsWith(name) && (each === name || each === `${owner}.${name}`));
  return {
    identity: ['symbol', ...names],
    only: PARSED,
    async search(file, files) {
      const present = names.filter((name) => hasWords(file, name));
      if (!file.language || present.length === 0) return [];
      const outline = await files.outline(file, file.language);
      const constants = outline.declared.filter(isWanted).map(matchOf);
      if (constants.length > 0) return constants;
      const others = [
        ...outline.parameters.filter(isWanted).map(matchOf),
        ...present.flatMap((name) => types(file, outline, name)),
      ];
      if (others.length > 0) return others.map((match) => ({ ...match, isLastResort: true }));
      return present.flatMap((name) => unparsed(file, outline, name));
    },
  };
}

function matchOf({ name, value, unit, quote = name, line, inTest }: Declared): Match {
  const read =
    value === undefined
      ? { doubt: `the value of ${name} is not a literal; read it with pattern or match` }
      : { value, ...(unit && { unit }) };
  return { part: inTest ? 'tests' : 'code', line, quote, ...read };
}

/** A class or type of this name is there, so the symbol is not missing, but it has no value to read. */
function types({ text }: SourceFile, outline: Outline, name: string): Match[] {
  const declaration = new RegExp(
    `^[ \\t]*(?:[a-z()]+ )*(class|struct|enum|interface|trait|type) ${escapeRegExp(name)}\\b`,
    'gm',
  );
  return [...text.matchAll(declaration)]
    .filter(({ index }) => !within(outline.comments)(index))
    .map(({ 0: quote, 1: kind, index }) => ({
      part: within(outline.tests)(index) ? 'tests' : 'code',
      line: lineFinder(text)(index),
      quote: quote.trim(),
      doubt: `the ${kind} ${name} has no value; name a member as ${name}.MEMBER, or look for it with contains`,
    }));
}

/** Where the parser gave up on code that has all the words of `wanted`, not finding it says nothing. */
export function unparsed(file: SourceFile, outline: Outline, wanted: string): Match[] {
  return outline.errors
    .filter((span) => hasWords({ ...file, text: quoteAt(file.text, span) + file.text.slice(...span) }, wanted))
    .slice(0, 1)
    .map((span) => ({
      part: within(outline.tests)(span[0]) ? 'tests' : 'code',
      line: lineFinder(file.text)(span[0]),
      quote: quoteAt(file.text, span),
      doubt: 'the code there does not parse',
    }));
}
