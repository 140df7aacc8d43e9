import { LRUCache } from 'lru-cache';
import { escapeRegExp } from '../../../base/text-search.js';
import { citationOf } from '../../../code/declaration.js';
import { Evaluator } from '../../../code/evaluator/evaluator.js';
import type { Language } from '../../../code/language.js';
import { languageOf, programOf } from '../../../code/languages.js';
import { literalValue } from '../../../code/literal.js';
import type { Outline } from '../../../code/outline.js';
import type { Program, Texts } from '../../../code/program.js';
import { definitionsIn } from '../../../code/symbols.js';
import { literalOf } from '../../../code/values.js';
import { lineFinder, quoteAt, type Span, within } from '../../../formats/lines.js';
import type { SourceFile } from '../files.js';
import { hasWords, type Match, type Placed, type Query } from '../query.js';

export const PARSED = {
  reads: (path: string): boolean => languageOf(path) !== undefined,
  kinds: 'source in a language that is parsed',
};

const alone = new LRUCache<string, Promise<Program>>({ maxSize: 4_000_000 });

/** Many claims can read one file. A program that has passed over something is not shared, as it remembers that. */
async function programFor({ id, path, text, language }: SourceFile, others: Texts): Promise<Program> {
  const make = (): Promise<Program> => programOf(language as Language, [[path, text], ...others]);
  if (others.length > 0) return make();
  const kept = alone.get(id + path) ?? make();
  alone.set(id + path, kept, { size: text.length + 1 });
  return (await kept).unread.size === 0 ? kept : make();
}

/** `others` are the files that it may import. Only a few declarations get parsed, which is not worth another thread. */
async function symbolsIn(source: SourceFile, names: string[], others: Texts): Promise<Placed[]> {
  const program = await programFor(source, others);
  const evaluator = new Evaluator(program);
  const words = new Set(names.map((name) => name.split('.').pop() ?? ''));
  const all = program.files
    .slice(0, 1)
    .flatMap((file) => [...words].flatMap((word) => definitionsIn(file, word, evaluator)));
  const wanted = all.filter(({ name, owner }) => names.includes(name) || names.includes(`${owner}.${name}`));
  const constants = wanted.filter(({ isParameter }) => !isParameter);
  const matches = (constants.length > 0 ? constants : wanted).map(({ name, site, value, isParameter }) => {
    const literal = literalOf(program.withinStack(site.declaration.file, value));
    const { line, quote } = citationOf(site);
    const read = literal
      ? { quote, ...literalValue(literal, name) }
      : { quote: name, doubt: notLiteral(name), needs: [] };
    return { line, offset: site.declaration.start + site.start, ...read, ...(isParameter && { isLastResort: true }) };
  });
  const needs = [...program.unread].flatMap(([path, why]) => (why === 'absent' ? path : []));
  const isDeep = matches.length === 0 && program.unread.get(source.path) === 'deep';
  if (isDeep) return [{ line: 1, offset: 0, quote: names.join(), doubt: notLiteral(names.join(' or ')) }];
  return matches.map((match) => ('needs' in match ? { ...match, needs } : match));
}

function notLiteral(name: string): string {
  return `the value of ${name} is not a literal; read it with pattern or match`;
}

/** `typed` are names such as `LIMIT`, `Config::LIMIT`, `Config.limit` or `limit()`. */
export function symbolQuery(typed: string[]): Query {
  const names = typed.map((name) => name.trim().replace(/\(\)$/, '').replaceAll('::', '.'));
  return {
    identity: ['symbol', ...names],
    only: PARSED,
    async search(file, files, others = []) {
      const present = names.filter((name) => hasWords(file, name));
      if (!file.language || present.length === 0) return [];
      const outline = await files.outline(file, file.language);
      const found = await symbolsIn(file, present, others);
      const isTest = within(outline.tests);
      const matches = found.map(
        ({ offset, ...match }): Match => ({ ...match, part: isTest(offset) ? 'tests' : 'code' }),
      );
      if (matches.some(({ isLastResort }) => !isLastResort)) return matches;
      const kinds = present
        .flatMap((name) => types(file, outline, name))
        .map((match) => ({ ...match, isLastResort: true }));
      if (matches.length + kinds.length > 0) return [...matches, ...kinds];
      const errors = await files.errors(file, file.language);
      return present.flatMap((name) => unparsed(file, outline, errors, name));
    },
  };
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
export function unparsed(file: SourceFile, outline: Outline, errors: Span[], wanted: string): Match[] {
  return errors
    .filter((span) => hasWords({ ...file, text: quoteAt(file.text, span) + file.text.slice(...span) }, wanted))
    .slice(0, 1)
    .map((span) => ({
      part: within(outline.tests)(span[0]) ? 'tests' : 'code',
      line: lineFinder(file.text)(span[0]),
      quote: quoteAt(file.text, span),
      doubt: 'the code there does not parse',
    }));
}
