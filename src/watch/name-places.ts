import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseDocument,
  type YAMLMap,
} from 'yaml';
import { otherPlaces, type Place } from './evidence.js';
import type { Claim } from './watch.js';
import { withLineFeeds } from './yaml-text.js';

/** The places that one piece of a claim's evidence has moved to. */
export interface Moved {
  claim: Claim;
  index: number;
  places: Place[];
}

type TextEdit = [start: number, end: number, text: string];

/** The text of a watch with these places under `also`. Only that key is written, so comments and layout stay. */
export function namePlaces(saved: string, moves: Moved[]): string {
  const source = withLineFeeds(saved);
  const document = parseDocument(source, { schema: 'failsafe', merge: true, uniqueKeys: false });
  const claims = entriesOf(document, entriesOf(document, document.contents).get('claims'));
  // Claims can share one piece of evidence through an alias, which is then edited once.
  const edits = new Map<YAMLMap, TextEdit>();
  for (const { claim, index, places } of moves) {
    const list = resolved(document, entriesOf(document, claims.get(claim.id)).get('evidence'));
    const [node, evidence] = [isSeq(list) && resolved(document, list.items[index]), claim.evidence[index]];
    if (isMap(node) && evidence) edits.set(node, editOf(source, node, otherPlaces(evidence), places));
  }
  const hasOnlyCr = source !== saved && !saved.includes('\n');
  let [text, done] = ['', 0];
  for (const [start, end, written] of [...edits.values()].sort((a, b) => a[0] - b[0])) {
    text += saved.slice(done, start) + (hasOnlyCr ? written.replaceAll('\n', '\r') : written);
    done = end;
  }
  return text + saved.slice(done);
}

function resolved(document: Document, node: unknown): unknown {
  return isAlias(node) ? node.resolve(document) : node;
}

/** The nodes of a map by their keys, with those that `<<` merges into it. */
function entriesOf(document: Document, node: unknown): Map<string, unknown> {
  const map = resolved(document, node);
  const pairs = isMap(map)
    ? map.items.map(({ key, value }) => [isScalar(key) ? String(key.source) : '', value] as const)
    : [];
  const merged = pairs.flatMap(([key, value]) =>
    key === '<<' ? (isSeq(value) ? value.items.toReversed() : [value]) : [],
  );
  return new Map([...merged.flatMap((each) => [...entriesOf(document, each)]), ...pairs]);
}

function editOf(source: string, map: YAMLMap, named: Place[], added: Place[]): TextEdit {
  const rangeOf = (node: unknown): [number, number] => {
    const [start = 0, end = 0] = (isNode(node) && node.range) || [];
    return [start, start + source.slice(start, end).trimEnd().length];
  };
  const lineEnd = (offset: number): number => offset + source.slice(offset).search(/\r?\n|$/);
  const lineLike = (offset: number): string =>
    (source.includes('\r\n') ? '\r\n' : '\n') + ' '.repeat(offset - source.lastIndexOf('\n', offset) - 1);
  const [first] = rangeOf(map.items[0]?.key);
  // A watch that is written as JSON stays JSON.
  const isJson = source[first] === '"';
  const written = (value: unknown): string => (isJson ? JSON.stringify(value) : flow(value));
  const all = written(named.length + added.length === 1 ? added[0] : [...named, ...added]);

  const also = map.get('also', true) as unknown;
  const [start, end] = rangeOf(also ?? map.items.at(-1)?.value);
  if (!also) {
    const entry = `${isJson ? '"also"' : 'also'}: ${all}`;
    return map.flow ? [end, end, `, ${entry}`] : [lineEnd(end), lineEnd(end), lineLike(first) + entry];
  }
  if (!isCollection(also) || also.flow) return [start, end, all];
  const old = source.slice(start, lineEnd(end));
  const items = added.map((place) => `${lineLike(start)}- ${written(place)}`).join('');
  return [start, lineEnd(end), (isSeq(also) ? old : `- ${old.replaceAll('\n', '\n  ')}`) + items];
}

function flow(value: unknown): string {
  if (Array.isArray(value)) return value.length === 1 ? flow(value[0]) : `[${value.map(flow).join(', ')}]`;
  if (typeof value !== 'object' || value === null)
    return /^\w[\w./-]*$/.test(String(value)) ? String(value) : JSON.stringify(value);
  return `{ ${Object.entries(value)
    .map(([key, each]) => `${key}: ${flow(each)}`)
    .join(', ')} }`;
}
