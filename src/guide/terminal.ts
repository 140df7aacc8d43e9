import { groupBy } from '../base/lists.js';
import { clip, count } from '../base/words.js';
import { joinParagraphs } from '../report/paragraphs.js';
import { printable } from '../report/printable.js';
import type { GuideLine } from './mistake.js';
import type { GuideResult, StaleFact } from './result.js';
import type { Divergence } from './translations.js';

export function staleWords({ fact, stated, now, version }: StaleFact): string {
  return `${fact}: states ${stated}, now ${now}${version ? ` at ${version}` : ''}`;
}

export function divergenceWords({ sibling, missing, extra }: Divergence): string {
  return [
    missing.length > 0 && `only ${sibling} states ${missing.join('; ')}`,
    extra.length > 0 && `${sibling} does not state ${extra.join('; ')}`,
  ]
    .filter(Boolean)
    .join(', and ');
}

/** What to rewrite comes first, then what could not be checked, then advice. */
export function renderGuide(result: GuideResult): string {
  const { watch, files, facts, checked, stale, unchecked, accepted, unbound, translations, blocks } = result;
  const heading = checked
    ? `${watch}: ${count(facts, 'fact')} in ${count(files.length, 'guide')}, against the snapshot of ${checked.slice(0, 10)}`
    : `${watch}: no guide was checked`;
  const inBlocks = (status: string): string[] =>
    blocks.filter((block) => block.status === status).map((block) => line(1, at(block)));
  const paragraphs = new Set(stale.map(at)).size;
  const staleTitle = result.at
    ? `${count(paragraphs, 'paragraph')} would be stale at ${result.at}:`
    : `${count(paragraphs, 'paragraph is', 'paragraphs are')} stale:`;
  const allTrue = result.at ? `Every stated fact is true at ${result.at}.` : 'Every stated fact is still true.';
  const sections = [
    [heading, ...result.notices.map((notice) => `Note: ${notice}.`)].map(printable),
    section(staleTitle, staleLines(stale)),
    !result.at && stale.some(({ refused }) => !refused)
      ? ['Rewrite the text, then run "stilltrue guide --accept FILE".']
      : [],
    section(
      'Accepted, in the comments alone; see that the text says the same:',
      accepted.map((each) => line(1, `${at(each)} ${each.fact}: was ${each.stated}, now ${each.now}`)),
    ),
    section(
      'Unchecked, so neither stale nor fine:',
      [...groupBy(unchecked, ({ reason }) => reason)].flatMap(([reason, group]) => [
        line(1, reason),
        ...group.map((each) => line(2, `${at(each)} ${each.fact}`)),
      ]),
    ),
    facts > 0 && stale.length + unchecked.length + accepted.length === 0 ? [allTrue] : [],
    section('Blocks that were written:', inBlocks('written')),
    section('Blocks that are out of date; run "stilltrue guide --write":', inBlocks('outdated')),
    section(
      'Translations that rest on other facts:',
      translations.map((each) => line(1, `${each.file}: ${divergenceWords(each)}`)),
    ),
    section(
      'Paragraphs that rest on nothing; bind each with a comment above it, as in <!-- rests-on: #12 = open -->:',
      unbound.flatMap((each) => [
        line(1, `${at(each)} names ${each.mentions.join(', ')}`),
        ...(each.known.length > 0 ? [line(2, `true now: <!-- rests-on: ${each.known.join('; ')} -->`)] : []),
      ]),
    ),
  ];
  return joinParagraphs(sections);
}

function staleLines(stale: StaleFact[]): string[] {
  return [...groupBy(stale, at)].flatMap(([place, facts]) => [
    line(1, `${place} ${facts[0]?.text}`),
    ...facts.flatMap((each) => [
      line(2, staleWords(each)),
      ...(each.refused ? [line(3, `--accept leaves this, since ${each.refused}.`)] : []),
      ...each.evidence.flatMap(({ stance, label, quote, url }) => [
        line(3, [stance, label, quote && `"${clip(quote, 100)}"`].filter(Boolean).join(' ')),
        ...(url ? [line(4, url)] : []),
      ]),
    ]),
  ]);
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines] : [];
}

function at({ file, line: number }: GuideLine): string {
  return `${file}:${number}`;
}

function line(depth: number, text: string): string {
  return '  '.repeat(depth) + printable(text).trim();
}
