import { type Value, withUnit } from '../../../base/compare-values.js';
import { unitAround } from '../../../base/units.js';
import { plainValue } from '../../../base/value.js';
import { Evaluator } from '../../../code/evaluator/evaluator.js';
import { literalValue } from '../../../code/literal.js';
import { type Found, METAVARIABLE, patternFinder } from '../../../code/pattern.js';
import { Program } from '../../../code/program.js';
import { valuesOf } from '../../../code/symbols.js';
import type { SyntaxNode } from '../../../code/syntax.js';
import { spanOf } from '../../../code/syntax.js';
import { literalOf } from '../../../code/values.js';
import { lineFinder, quoteAt, within } from '../../../formats/lines.js';
import { sliceFile } from '../files.js';
import { hasWords, type Match, type Placed, type Query } from '../query.js';
import { type ParsedFile, treeTask } from '../task.js';
import { PARSED, unparsed } from './symbol.js';

export const PATTERN_MATCHES = treeTask('pattern', matchesIn);

export function patternQuery(typed: string): Query {
  const pattern = typed.trim();
  const words = pattern.replace(METAVARIABLE, ' ');
  return {
    identity: ['pattern', pattern],
    only: PARSED,
    async search(file, files) {
      const { language } = file;
      if (!language || !hasWords(file, words)) return [];
      const outline = await files.outline(file, language);
      const [isTest, isComment] = [within(outline.tests), within(outline.comments)];
      const inSlices = (await files.slices(file, language)).map(async (slice) => {
        const part = sliceFile(file, slice);
        const found = hasWords(part, words) ? await files.withTree(part, PATTERN_MATCHES, pattern) : [];
        return found.map(({ offset, line, ...match }): Match => {
          const at = slice.start + offset;
          const part = isComment(at) ? 'comments' : isTest(at) ? 'tests' : 'code';
          return { part, line: slice.linesBefore + line, ...match };
        });
      });
      const matches = (await Promise.all(inSlices)).flat();
      return matches.length > 0 ? matches : unparsed(file, outline, await files.errors(file, language), words);
    },
  };
}

function matchesIn(file: ParsedFile, pattern: string): Placed[] {
  const { language, text, root, parse } = file;
  const find = patternFinder(language, parse, pattern);
  const words = pattern.replace(METAVARIABLE, ' ');
  const lineOf = lineFinder(text);
  const search = (tree: SyntaxNode): Found[] => [
    ...find(tree),
    ...(language.embedded?.(tree) ?? [])
      .filter((inner) => hasWords({ ...file, text: inner.text }, words))
      .flatMap((inner) => search(parse(language, inner.text, inner.offset))),
  ];
  const found = search(root);
  const program = new Program([[file.path, text]], language, parse);
  const nodes = found.flatMap(({ captures }) => captures.VALUE ?? []);
  const values = new Map(
    valuesOf(nodes, new Evaluator(program)).map((value, index) => [nodes[index], literalOf(value)]),
  );
  const valueIn = (node: SyntaxNode): Value => {
    const literal = values.get(node);
    const { value, unit } = literal ? literalValue(literal, node.text()) : { value: plainValue(node.text()) };
    return withUnit(value, unit ?? unitAround(text, node.start, node.end));
  };
  const matches = found.map(
    ({ node, captures: { KEY: key, VALUE: value } }): Placed => ({
      offset: node.start,
      line: lineOf(node.start),
      quote: quoteAt(text, spanOf(node)),
      ...(value && valueIn(value)),
      ...(key && { written: { key: key.text(), value: value?.text() } }),
    }),
  );
  return matches.sort((a, b) => a.line - b.line);
}
