import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  Parser,
  visit,
} from 'yaml';
import { once, remembered } from '../../base/once.js';
import { type LineFinder, lineFinder } from '../lines.js';
import {
  assertShallow,
  BrokenData,
  brokenAt,
  type DataDocument,
  type DataPath,
  documentOf,
  NO_BREAK,
  type ParseOptions,
} from './format.js';

/** Aliases of aliases can spell more data than fits in memory. The library's own limit of 100 refuses real files. */
const MAX_ALIAS_USES = 2000;

/** The documents of a YAML text, without the empty ones. */
export function yamlDocuments(text: string, options: ParseOptions = {}): DataDocument[] {
  const composer = new Composer({
    schema: options.asText ? 'failsafe' : 'core',
    merge: true,
    logLevel: 'silent',
    resolveKnownTags: false,
    // The library would compare each key of a map with every other.
    uniqueKeys: false,
  });
  const lineAt = lineFinder(text);
  return [...composer.compose(shallowTokens(text))].flatMap((document) => {
    const [error] = document.errors;
    // The library's messages quote the text, so only its codes are used.
    if (error) throw brokenAt(text, error.pos[0], error.code.toLowerCase().replaceAll('_', ' '));
    settle(document, text, options);
    const data = dataOf(document);
    if (data === null || data === '') return [];
    return { ...documentOf(data, lineAt, () => offsetsIn(document.contents, [])), originOf: origins(document, lineAt) };
  });
}

function* shallowTokens(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The stack also holds the document, and the scalar that is being read.
    assertShallow(parser.stack.length - 2, text, parser.offset);
  }
  yield* parser.end();
}

/** Refuses what the options do not allow, and puts versions back as they were typed. */
function settle(document: Document, text: string, { lastWins, noLoops, versionsAsText }: ParseOptions): void {
  visit(document, {
    Scalar(_key, { type, source = '', range }) {
      // YAML would take the line for text, and its key would go unseen.
      if (type === 'PLAIN' && /^(\S+:)?\u00a0/.test(source)) {
        throw new BrokenData(NO_BREAK, lineFinder(text)(range?.[0] ?? 0));
      }
    },
    Map(_key, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of lastWins ? [] : items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) throw brokenAt(text, key.range?.[0] ?? 0, 'duplicate key');
        seen.add(key.value);
      }
    },
    Alias(_key, { source, range }, around) {
      if (noLoops && around.some((node) => isCollection(node) && node.anchor === source)) {
        throw brokenAt(text, range?.[0] ?? 0, 'an alias stands within what it names');
      }
    },
    Pair(_key, { key, value }) {
      const isNumber = versionsAsText && isScalar(value) && typeof value.value === 'number';
      if (isNumber && /(version|tag|revision)$/i.test(String(key))) value.value = value.source;
    },
  });
}

type Child = { start: unknown; value: unknown };

function origins(document: Document, lineAt: LineFinder): DataDocument['originOf'] {
  const targets = once(() => {
    const [anchors, found] = [new Map<string | undefined, unknown>(), new Map<unknown, unknown>()];
    visit(document, {
      Node(_key, node) {
        if (isAlias(node)) found.set(node, anchors.get(node.source));
        else anchors.set(node.anchor, node);
      },
    });
    return found;
  });
  const resolved = (node: unknown): unknown => (isAlias(node) ? targets().get(node) : node);
  const known = new Map<unknown, Map<string, Child>>();
  const childrenIn = (node: unknown): Map<string, Child> =>
    remembered(known, node, () => {
      if (isSeq(node)) return new Map(node.items.map((value, index) => [String(index), { start: value, value }]));
      const pairs = isMap(node) ? node.items : [];
      const merges = pairs
        .filter(({ key }) => isScalar(key) && key.source === '<<')
        .map(({ value }) => resolved(value));
      const merged = merges.flatMap((each) => (isSeq(each) ? each.items.map(resolved) : [each])).reverse();
      const own = pairs.map(({ key, value }): [string, Child] => [String(resolved(key)), { start: key, value }]);
      return new Map([...merged.flatMap((each) => [...childrenIn(each)]), ...own]);
    });
  return (path) => {
    let at: Child | undefined = { start: document.contents, value: document.contents };
    for (const name of path) at = at && childrenIn(resolved(at.value)).get(String(name));
    const value = resolved(at?.value);
    const start = isAlias(at?.value) && isScalar(value) ? value : at?.start;
    if (!isNode(start) || !start.range) return undefined;
    return { line: lineAt(start.range[0]), tag: isNode(value) ? value.tag : undefined };
  };
}

function dataOf(document: Document): unknown {
  try {
    return document.toJS({ maxAliasCount: MAX_ALIAS_USES });
  } catch {
    throw new BrokenData('an alias or a merge key that cannot be resolved');
  }
}

function* offsetsIn(node: unknown, path: DataPath): Generator<[DataPath, number]> {
  const children = isMap(node)
    ? node.items.map(({ key, value }) => ({ name: String(key), start: key, value }))
    : (isSeq(node) ? node.items : []).map((value, name) => ({ name, start: value, value }));
  for (const { name, start, value } of children) {
    if (isNode(start) && start.range) yield [[...path, name], start.range[0]];
    yield* offsetsIn(value, [...path, name]);
  }
}
