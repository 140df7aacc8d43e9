import { append } from '../base/lists.js';
import { once } from '../base/once.js';
import { findMatches } from '../base/text-search.js';
import type { EvidenceOf } from '../watch/evidence.js';

/** A smaller file is cheap to parse, so all of it counts. */
const LARGE_CHARS = 50_000;
/** Words that stand in more places than this say nothing of where the evidence is. */
const MAX_ANCHORS = 200;
const DEFINITION =
  /\n(?:[^\n(=/]{0,40}?\b(?:const|static|fn|def|func|function) (?:fn |mut )?(\w+)|(?:\t|(?:export )?(?:let|var) |[ \t]+(?=[A-Z]))?(\w+)\b[^\n=(]{0,80}=[^=])/g;
/** A line that may give a value to a field, such as `base = 2`, `self.base: int = 2` or `{ base: 2 }`. */
const FIELD = /\b(\w+)["']?[ \t]*(?::(?!:)|=(?![=>]))/g;
const NAME = /(\.|::|\[["'])?\b(?!(?:pub|fn|let|var|const|static|type|export|return|if|for)\b)([A-Za-z_]\w*)/g;
const BLOCK_DELIMITER = /\/\*|\*\/|"""|'''/g;

/**
 * The part of a file that a piece of evidence rests on, found without a parser: the lines that have its words, what they
 * hold and what holds them, and the definitions that they name. Where that leads to too many places, all of it counts.
 */
export function regionOf(text: string, evidence: EvidenceOf<'file'>): string {
  const found = text.length < LARGE_CHARS ? undefined : placesOf(text, evidence);
  if (!found || found.length > MAX_ANCHORS) return text;
  const definitions = new Map<string, number[]>();
  for (const { index, 1: declared, 2: assigned } of `\n${text}`.matchAll(DEFINITION)) {
    append(definitions, declared ?? assigned ?? '', index);
  }
  const fields = once((): Map<string, number[]> => {
    const places = new Map<string, number[]>();
    for (const { index, 1: name = '' } of text.matchAll(FIELD)) append(places, name, index);
    return places;
  });
  const definitionsOf = (name: string, isField: boolean): number[] => [
    ...(definitions.get(name) ?? []),
    ...(isField ? (fields().get(name) ?? []).map((place) => lineStart(text, place)) : []),
  ];
  const anchors = found.map((place) => lineStart(text, place));
  // A symbol's value comes from where it is defined, and not from where it is used. A phrase rests on no name.
  const own = evidence.symbol?.flatMap((name) => definitionsOf(name.match(/\w+/g)?.at(-1) ?? '', true));
  const followed = new Set(own ?? (evidence.pattern ? anchors : []));
  for (const start of followed) {
    if (followed.size > MAX_ANCHORS) return text;
    for (const [, access, name = ''] of blockAt(text, start).join('\n').matchAll(NAME)) {
      for (const place of definitionsOf(name, access !== undefined)) followed.add(place);
    }
  }
  const delimiters = Array.from(text.matchAll(BLOCK_DELIMITER), ({ index }) => index);
  // An odd number of delimiters above a line may have put it inside a comment or a string.
  const isInside = (start: number): number => delimiters.filter((place) => place < start).length % 2;
  return [...new Set([...anchors, ...followed])]
    .flatMap((start) => [isInside(start), ...holdersOf(text, start), ...blockAt(text, start)])
    .join('\n');
}

/** Where the evidence may match. A symbol is where its own name is, and a phrase or pattern where its rarest word is. */
function placesOf(text: string, { symbol, pattern, contains, match }: EvidenceOf<'file'>): number[] | undefined {
  const placesOfWords = (sought: string): number[][] =>
    (sought.match(/\w+/g) ?? []).map((word) => Array.from(text.matchAll(new RegExp(word, 'g')), ({ index }) => index));
  if (symbol) return symbol.flatMap((name) => placesOfWords(name).at(-1) ?? []);
  if (match) return findMatches(text, match, 'source').flatMap(({ index, length }) => [index, index + length - 1]);
  const [rarest] = placesOfWords(pattern?.replace(/\$+\w*/g, ' ') ?? contains ?? '').sort(
    (a, b) => a.length - b.length,
  );
  // The rest of it may be wrapped onto the line before or after.
  return rarest?.flatMap((place) => [Math.max(0, lineStart(text, place) - 1), place, lineEnd(text, place) + 1]);
}

/** A line and those that it holds, by their indentation. A line such as `) -> u32 {` goes on with the one that it closes. */
function blockAt(text: string, start: number): string[] {
  const block = [lineAt(text, start)];
  const depth = depthOf(lineAt(text, start));
  for (let place = lineEnd(text, start) + 1; place < text.length; place = lineEnd(text, place) + 1) {
    const line = lineAt(text, place);
    if (depthOf(line) <= depth) break;
    block.push(line);
  }
  return block;
}

/** The lines that hold a line, and the attributes and decorators of each. */
function holdersOf(text: string, start: number): string[] {
  const holders: string[] = [];
  let [depth, isMarked] = [depthOf(lineAt(text, start)), true];
  for (let place = start; place > 0 && (depth > 0 || isMarked); ) {
    place = lineStart(text, place - 1);
    const line = lineAt(text, place);
    isMarked = depthOf(line) < depth || (isMarked && /^\s*(?:#\[|@)/.test(line));
    if (isMarked) holders.push(line);
    depth = Math.min(depth, depthOf(line));
  }
  return holders;
}

function depthOf(line: string): number {
  const indent = line.search(/\S/);
  return indent < 0 ? Infinity : indent + Number(')]}'.includes(line.charAt(indent)));
}

function lineStart(text: string, place: number): number {
  return place > 0 ? text.lastIndexOf('\n', place - 1) + 1 : 0;
}

function lineEnd(text: string, place: number): number {
  const end = text.indexOf('\n', place);
  return end < 0 ? text.length : end;
}

function lineAt(text: string, start: number): string {
  return text.slice(start, lineEnd(text, start));
}
