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

/** A line as it is compared. */
export function squeezed(line: string): string {
  return line.replace(/\s+/g, '');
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

/** The share of `tally` that `other` changes in the same direction (1), or in the opposite one (-1). */
export function share(tally: Tally, other: Tally, direction: 1 | -1): number {
  const worded = [...tally].filter(([text]) => isWorded(text));
  let [total, common] = [0, 0];
  for (const [text, times] of worded.length > 0 ? worded : tally) {
    total += Math.abs(times);
    common += Math.min(Math.abs(times), Math.max(0, (other.get(text) ?? 0) * direction * Math.sign(times)));
  }
  return total === 0 ? 0 : common / total;
}
