// Changes as counts of lines and of phrases, and how much two of them have in common.

/** How many more times each piece of text stands in a file after a change than before it. What only moved cancels out. */
export type Tally = Map<string, number>;

/** Brackets, quotes and separators are left out, because formatters add and remove them. */
const TOKEN = /[\p{L}\p{N}_]+|[-+*/%<>=!&|^~?]+/gu;

export function addTo(tally: Tally, text: string, times: number): void {
  const total = (tally.get(text) ?? 0) + times;
  if (total === 0) tally.delete(text);
  else tally.set(text, total);
}

/** Lines as they are compared. */
export function squeezed(lines: string): string {
  return lines.replace(/[^\S\n]+/g, '');
}

/** Any two changes have lone brackets in common. */
export function isWorded(line: string): boolean {
  return /[\p{L}\p{N}]/u.test(line);
}

/** The pairs of neighbouring words and operators, which stay the same however the lines are broken. */
export function phrasesIn(text: string): string[] {
  const tokens = text.match(TOKEN) ?? [];
  return tokens.length === 1 ? tokens : tokens.slice(1).map((token, index) => `${tokens[index]} ${token}`);
}

export function added(tally: Tally): Tally {
  return new Map([...tally].filter(([, times]) => times > 0));
}

/** The number of characters that it changes. */
export function lengthOf(tally: Tally): number {
  return [...tally].reduce((sum, [text, times]) => sum + text.length * Math.abs(times), 0);
}

/** The share of a tally that another changes in the same direction (1), or in the opposite one (-1). */
export type Share = (other: Tally, direction: 1 | -1) => number;

export function shareOf(tally: Tally): Share {
  const worded = new Map([...tally].filter(([text]) => isWorded(text)));
  const own = worded.size > 0 ? worded : tally;
  const total = [...own.values()].reduce((sum, times) => sum + Math.abs(times), 0);
  return (other, direction) => {
    let common = 0;
    for (const text of (own.size < other.size ? own : other).keys()) {
      const [mine, theirs] = [own.get(text) ?? 0, (other.get(text) ?? 0) * direction];
      if (mine * theirs > 0) common += Math.min(Math.abs(mine), Math.abs(theirs));
    }
    return total === 0 ? 0 : common / total;
  };
}

export function merged(tallies: Tally[]): Tally {
  if (tallies[0] && tallies.length === 1) return tallies[0];
  const all: Tally = new Map();
  for (const tally of tallies) for (const [text, times] of tally) addTo(all, text, times);
  return all;
}
