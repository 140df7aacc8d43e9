import type { NapiConfig, SgNode } from '@ast-grep/napi';
import { type Value, withUnit } from '../../../base/compare-values.js';
import { Unreadable } from '../../../base/errors.js';
import { unitAround } from '../../../base/units.js';
import { plainValue } from '../../../base/value.js';
import { Constants } from '../../../formats/code/constants.js';
import { literalValue } from '../../../formats/code/evaluate.js';
import { type Language, nodesOf, ofKind, spanOf } from '../../../formats/code/language.js';
import type { Outline } from '../../../formats/code/outline.js';
import type { Parse } from '../../../formats/code/parser.js';
import type { Span } from '../../../formats/lines.js';
import { lineFinder, quoteAt, within } from '../../../formats/lines.js';
import { sliceFile } from '../files.js';
import { hasWords, type Match, type Query } from '../query.js';
import { type ParsedFile, treeTask } from '../task.js';
import { PARSED, unparsed } from './symbol.js';

const METAVARIABLE = /\$+[A-Z_][A-Z_\d]*|\$\$\$/g;

interface Embedding {
  context: string;
  selector: string;
}

interface Asked extends Pick<Outline, 'tests' | 'comments'> {
  pattern: string;
}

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
      const inSlices = (await files.slices(file, language)).map(async (slice) => {
        const [part, { tests, comments }] = [sliceFile(file, slice), slice.outline];
        const found = hasWords(part, words)
          ? await files.withTree(part, PATTERN_MATCHES, { pattern, tests, comments })
          : [];
        return found.map((match) => ({ ...match, line: slice.linesBefore + match.line }));
      });
      const matches = (await Promise.all(inSlices)).flat();
      return matches.length > 0 ? matches : unparsed(file, await files.outline(file, language), words);
    },
  };
}

function matchesIn(file: ParsedFile, { pattern, tests, comments }: Asked): Match[] {
  const { language, text, root, parse } = file;
  const config = compile(language, parse, pattern);
  const words = pattern.replace(METAVARIABLE, ' ');
  const [isTest, isComment, lineOf] = [within(tests), within(comments), lineFinder(text)];
  let constants: Constants | undefined;
  const valueIn = (node: SgNode, offset: number): Value => {
    constants ??= new Constants(language, language.definitions(nodesOf(language, root)), isTest);
    const literal = constants.valueAt(node);
    const { value, unit } = literal ? literalValue(literal, node.text()) : { value: plainValue(node.text()) };
    const [start, end] = spanOf(node);
    return withUnit(value, unit ?? unitAround(text, start + offset, end + offset));
  };
  const search = (tree: SgNode, offset: number): Match[] => [
    ...tree.findAll(config).map((node): Match => {
      const span = spanOf(node).map((index) => index + offset) as Span;
      const [key, value] = [node.getMatch('KEY'), node.getMatch('VALUE')];
      return {
        part: isComment(span[0]) ? 'comments' : isTest(span[0]) ? 'tests' : 'code',
        line: lineOf(span[0]),
        quote: quoteAt(text, span),
        ...(value && valueIn(value, offset)),
        ...(key && { written: { key: key.text(), value: value?.text() } }),
      };
    }),
    ...(language.embedded?.(tree) ?? [])
      .filter((inner) => hasWords({ ...file, text: inner.text }, words))
      .flatMap((inner) => search(parse(language, inner.text), offset + inner.offset)),
  ];
  return search(root, 0).sort((a, b) => a.line - b.line);
}

function compile(language: Language, parse: Parse, pattern: string): NapiConfig {
  // `f($A, $$$)` is meant to match `f(1)` too, which has no comma.
  const spellings = [...new Set([pattern, pattern.replace(/,\s*\$\$\$\w*\s*\)/g, ')')])];
  const embeddings = spellings
    .flatMap((spelling) => [spelling, ...(language.variants?.(spelling) ?? [])])
    .map((spelling) => language.contexts.flatMap((context) => inContext(language, parse, spelling, context) ?? []));
  if (!embeddings[0]?.length) {
    throw new Unreadable('source', `the pattern ${pattern} is not one piece of ${language.name} code`);
  }
  return { rule: { any: embeddings.flat().map((embedding) => ({ pattern: embedding })) } };
}

/** The pattern as one node of this context. `a = 1` is an assignment in one, and a named argument in another. */
function inContext(language: Language, parse: Parse, pattern: string, context: string): Embedding | undefined {
  const code = pattern.replace(METAVARIABLE, (name) => name.replaceAll('$', '_'));
  const [before = '', after = ''] = context.split('…');
  const root = parse(language, before + code + after);
  // A list of members or statements is no place for a name, but it is for `$$$`.
  if (ofKind(root, 'ERROR').some((error) => !/^___\w*$/.test(error.text()))) return undefined;
  const node = spanning(root, before.length, before.length + code.length);
  // ast-grep selects the first node of a kind, which must not be one of the context's own.
  if (!node || ofKind(root, String(node.kind()))[0]?.id() !== node.id()) return undefined;
  return { context: before + pattern + after, selector: String(node.kind()) };
}

/** The innermost node that covers just this text, or this text and a semicolon. */
function spanning(node: SgNode, start: number, end: number): SgNode | undefined {
  const inner = node.namedChildren().find((child) => spanOf(child)[0] <= start && spanOf(child)[1] >= end);
  const [from, to] = spanOf(node);
  const fits = from === start && /^;?$/.test(node.text().slice(end - from)) && to >= end;
  const isList = /^(source_file|program|module|statement_list)$/.test(String(node.kind()));
  return (inner && spanning(inner, start, end)) ?? (fits && !isList ? node : undefined);
}
