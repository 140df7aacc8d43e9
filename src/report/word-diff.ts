import { diffArrays } from 'diff';
import { text } from './markdown.js';

const CONTEXT_WORDS = 12;
/** Past this many edits the texts have little in common, and are shown whole. */
const MOST_EDITS = 1000;
const LONGEST_RUN_WORDS = 300;

interface DiffPart {
  change: 'same' | 'removed' | 'added';
  text: string;
}

/** What was removed and added, word by word, with a little of the text around it. */
export function wordDiff(before: string, after: string): DiffPart[] {
  const words = (whole: string): string[] => whole.split(/\s+/).filter(Boolean);
  const [old, now] = [words(before), words(after)];
  const runs = diffArrays(old, now, { maxEditLength: MOST_EDITS }) ?? [
    { value: old, removed: true, added: false },
    { value: now, removed: false, added: true },
  ];
  return runs
    .filter(({ value }) => value.length > 0)
    .map(({ value, added, removed }, index): DiffPart => {
      if (added || removed)
        return { change: added ? 'added' : 'removed', text: shortened(value, LONGEST_RUN_WORDS, 0) };
      const [head, tail] = [index === 0 ? 0 : CONTEXT_WORDS, index === runs.length - 1 ? 0 : CONTEXT_WORDS];
      return { change: 'same', text: shortened(value, head, tail) };
    });
}

function shortened(words: string[], head: number, tail: number): string {
  if (words.length <= head + tail + 1) return words.join(' ');
  return [...words.slice(0, head), '…', ...words.slice(words.length - tail)].join(' ');
}

export function markdownWordDiff(before: string, after: string): string {
  const parts = wordDiff(before, after).map(({ change, text: words }) => {
    const tag = change === 'added' ? 'ins' : 'del';
    return change === 'same' ? text(words) : `<${tag}>${text(words)}</${tag}>`;
  });
  return `> ${parts.join(' ')}`;
}
