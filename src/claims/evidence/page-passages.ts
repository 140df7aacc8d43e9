import { LIMITS } from '../../base/limits.js';
import { findMatches, findPhrase, type Hit, plainText } from '../../base/text-search.js';
import type { Unit } from '../../base/units.js';
import { clip } from '../../base/words.js';
import { blockLines, type Section, withDashes } from '../../formats/markup/page.js';

/** A heading, paragraph, code block, row or cell. */
export interface Passage {
  section: Section;
  text: string;
  /** What to quote, where that is more than a sentence of `text`. */
  quote?: string;
}

export interface PassageHit {
  section: Section;
  /** Those that the match runs through. */
  passages: Passage[];
  quote: string;
  value?: string;
  unit?: Unit;
}

export function passagesOf(sections: Section[]): Passage[] {
  return sections.flatMap((section): Passage[] => [
    ...(section.heading ? [{ section, text: section.heading }] : []),
    ...section.blocks.flatMap((block): Passage[] =>
      block.kind === 'table'
        ? blockLines(block).map((text) => ({
            section,
            text,
            quote: text.length > LIMITS.quoteChars ? undefined : text,
          }))
        : [{ section, text: block.kind === 'code' ? block.text.split('\n').map(plainText).join('\n') : block.text }],
    ),
  ]);
}

/** Each place where the phrase or expression is found. Every passage starts a line, as does each line of code. */
export function search(passages: Passage[], { contains, match }: { contains?: string; match?: string }): PassageHit[] {
  const text = passages.map((passage) => passage.text).join('\n');
  const hits = match === undefined ? phraseHits(text, contains ?? '') : findMatches(text, straight(match), 'docs');
  let index = 0;
  let end = passages[0]?.text.length ?? 0;
  return hits.flatMap((hit) => {
    while (hit.index > end) end += 1 + (passages[++index]?.text.length ?? 0);
    const passage = passages[index];
    if (!passage || hit.length === 0) return [];
    let last = index;
    for (let reach = end; reach + 1 < hit.index + hit.length; ) reach += 1 + (passages[++last]?.text.length ?? 0);
    const quote = clip(passage.quote ?? sentenceAt(text, hit));
    return [
      { section: passage.section, passages: passages.slice(index, last + 1), quote, value: hit.value, unit: hit.unit },
    ];
  });
}

/** A phrase that was copied from Markdown still has its inline marks, and hyphens that a site sets as dashes. */
function phraseHits(text: string, phrase: string): Hit[] {
  const bare = phrase.replace(/`|\*\*/g, '');
  for (const spelling of new Set([phrase, bare, withDashes(bare)])) {
    const hits = findPhrase(text, spelling);
    if (hits.length > 0) return hits;
  }
  return [];
}

/**
 * The page's text has straight quotes and plain dots, so an expression that was copied from the page needs them too.
 */
function straight(expression: string): string {
  return expression.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replaceAll('…', '\\.{3}');
}

/** The sentence around a hit. One too long to quote starts shortly before the hit. */
function sentenceAt(text: string, { index, length }: Hit): string {
  const reach = Math.max(0, index - Math.max(40, LIMITS.quoteChars - length - 60));
  const before = text.slice(reach, index);
  const start = [...before.matchAll(/[.!?] (?![a-z]{1,2}\b)|\n/g)].at(-1);
  const lead = start ? before.slice(start.index + 1) : reach > 0 ? before.replace(/^\S*\s?/, '…') : before;
  const found = text.slice(index, index + length);
  const after = text.slice(index + length, index + length + LIMITS.quoteChars);
  const rest = /[.!?]$/.test(found) && /^\s/.test(after) ? '' : /^.*?(?:[.!?](?= )|$)/m.exec(after)?.[0];
  return plainText(lead + found + (rest ?? ''));
}
