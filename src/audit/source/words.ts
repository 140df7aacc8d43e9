const WORD = /-{0,2}[A-Za-z_][\w-]*/g;
const LONGEST_WORD = 80;
const SWAPPED = 0.9;

/** A name without its case and separators, since libraries make `--max-size` and `MAX_SIZE` out of `maxSize`. */
export function folded(name: string): string {
  return name.replace(/[_-]+/g, '').toLowerCase();
}

/** The distinct names in a text. In code, a hyphen may join a name or be a minus, so its sides count too. */
export function wordsIn(text: string): Set<string> {
  const words = new Set(text.match(WORD));
  for (const word of words) {
    if (word.length > LONGEST_WORD) words.delete(word);
    else if (word.includes('-')) for (const side of word.split('-')) words.add(side);
  }
  words.delete('');
  return words;
}

/** Finds these words in a text, in any case and with any separators. */
export function anyOf(words: Iterable<string>): RegExp {
  const spellings = [...words].map((word) => [...folded(word).replace(/\W/g, '')].join('[_-]?'));
  return new RegExp(`\\b(?:${spellings.join('|')})\\b`, 'gi');
}

/** The words of which a name is made: `max`, `http` and `size` in `maxHTTPSize`. */
export function partsOfName(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((part) => part.toLowerCase());
}

/** A name of several words is seldom found by chance. */
export function isCompound(name: string): boolean {
  return partsOfName(name).filter((part) => !/^\d/.test(part)).length > 1;
}

/** From 0 to 1: the share of pairs of letters that two names have in common, in whatever order their words stand. */
export function likeness(a: string, b: string): number {
  if (isSwapped(folded(a), folded(b))) return SWAPPED;
  const asOneWord = shareOf(pairsOf(folded(a)), pairsOf(folded(b)));
  return Math.max(asOneWord, shareOf(partsOfName(a).flatMap(pairsOf), partsOfName(b).flatMap(pairsOf)));
}

/** Whether two long words differ only in the order of two neighbouring letters, which breaks three of their pairs. */
function isSwapped(a: string, b: string): boolean {
  if (a.length !== b.length || a.length < 6) return false;
  const at = [...a].findIndex((letter, index) => letter !== b[index]);
  return at >= 0 && a === `${b.slice(0, at)}${b[at + 1]}${b[at]}${b.slice(at + 2)}`;
}

function shareOf(ours: string[], theirs: string[]): number {
  const total = ours.length + theirs.length;
  const shared = ours.filter((pair) => {
    const index = theirs.indexOf(pair);
    return index >= 0 && theirs.splice(index, 1);
  });
  return (2 * shared.length) / total;
}

function pairsOf(word: string): string[] {
  return [...` ${word}`].map((letter, index) => letter + (word[index] ?? ' '));
}
