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
  const isWanted = ({ name, owner }: Declared): boolean => names.includes(name) || names.includes(`${owner}.${name}`);
  return {
    identity: ['symbol', ...names],
    only: PARSED,
    async search(file, files) {
      const present = names.filter((name) => hasWords(file, name));
      if (!file.language || present.length === 0) return [];
      const outline = await files.outline(file, file.language);
      const matches = outline.declared.filter(isWanted).map(
        ({ name, value, unit, quote = name, line, inTest }): Match => ({
          part: inTest ? 'tests' : 'code',
          line,
          quote,
          ...(value === undefined
            ? { doubt: `the value of ${name} is not a literal; read it with pattern or match` }
            : { value, ...(unit && { unit }) }),
        }),
      );
      return matches.length > 0 ? matches : present.flatMap((name) => unparsed(file, outline, name));
    },
  };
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
