/** The distinct words of a text. Numbers are left out, so that a text is still itself when a value in it changes. */
export function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/\p{sc=Han}|\p{L}[\p{L}\p{N}_]*/gu));
}

/** How much two texts share of their words, from 0 to 1. */
export function likeness(a: string, b: string): number {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared && (2 * shared) / (first.size + second.size);
}

/** The item with the highest score, unless another has it too or it is below `least`. */
export function clearlyBest<T>(items: T[], score: (item: T) => number, least: number): T | undefined {
  const [best, next] = items.map((item) => ({ item, score: score(item) })).sort((a, b) => b.score - a.score);
  return best && best.score >= least && best.score !== next?.score ? best.item : undefined;
}

/** Scores texts from 0 to 1 by the runs of three letters that they share with `sought`, which forgives a slip. */
export function resemblanceTo(sought: string): (text: string) => number {
  const runsOf = (text: string): Set<string> => {
    const letters = ` ${text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()} `;
    return new Set(Array.from({ length: letters.length - 2 }, (_, index) => letters.slice(index, index + 3)));
  };
  const wanted = runsOf(sought);
  return (text) => {
    const runs = runsOf(text);
    const shared = [...wanted].filter((run) => runs.has(run)).length;
    // Extra letters in the text count for little, since a short name is often sought in a whole line.
    return shared && shared / (wanted.size + (runs.size - shared) / 4);
  };
}
