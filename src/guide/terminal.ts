import { groupBy } from '../base/lists.js';
import { clip, count } from '../base/words.js';
import { byCause, GUIDE_COLUMNS, guideRows, linesWords, staleNameWords } from '../report/guide-words.js';
import { columns, joinParagraphs, printable } from '../report/terminal.js';
import { isStaleName } from '../snapshot/guides.js';
import type { GuideLine } from './mistake.js';
import { type GuideResult, type StaleFact, whyUnanswered } from './result.js';
import type { Divergence } from './translations.js';

export function staleWords(stale: StaleFact): string {
  if (isStaleName(stale)) return staleNameWords(stale);
  const { fact, stated, now, version } = stale;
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

export function headline({ watch, files, facts, checked, guides, coverage }: GuideResult): string {
  const versions = [...new Set(guides.map(({ version }) => version))].join(' and ');
  const parts = [
    guides.length > 0 &&
      `${coverage.checked} of ${count(coverage.names, 'name')} in ${count(guides.length, 'guide')} checked at ${versions}`,
    checked &&
      (facts > 0 || guides.length === 0) &&
      `${count(facts, 'fact')} in ${count(files.length, 'guide')}, against the snapshot of ${checked.slice(0, 10)}`,
  ];
  return `${watch}: ${parts.filter(Boolean).join('; ') || 'no guide was checked'}`;
}

/** Each guide with its stale names. Several are led by a table, and one that is fine then needs no more words. */
function nameSections({ guides, stale }: GuideResult): string[][] {
  const byFile = groupBy(stale.filter(isStaleName), ({ file }) => file);
  const shown = guides.filter((each) => guides.length === 1 || each.stale > 0).sort((a, b) => b.stale - a.stale);
  const named = guides.filter(({ coverage }) => coverage.names > 0);
  const others = guides.length - named.length;
  return [
    guides.length > 1 && named.length > 0
      ? [
          ...columns([GUIDE_COLUMNS, ...guideRows(named)]),
          ...(others > 0
            ? [line(1, `${count(others, 'other guide names', 'other guides name')} nothing of this project.`)]
            : []),
        ]
      : [],
    ...shown.map(({ file, release, because }) => [
      line(0, `${file} is for ${release}, ${because}.`),
      ...byCause(byFile.get(file) ?? []).flatMap((each) => [
        line(1, `${at(each)} ${staleNameWords(each)}`),
        ...(each.lines.length > 1 ? [line(2, `also on ${linesWords(each.lines.slice(1))}`)] : []),
        ...(each.url && each.kind !== 'link' ? [line(2, each.url)] : []),
      ]),
    ]),
  ];
}

/** What to rewrite comes first, then what could not be checked, then advice. */
export function renderGuide(result: GuideResult): string {
  const { facts, coverage, unchecked, accepted, unbound, translations, blocks } = result;
  const stale = result.stale.filter((each) => !isStaleName(each));
  const unanswered = whyUnanswered(result);
  const isFine = result.stale.length + unchecked.length + accepted.length + unanswered.length === 0;
  const inBlocks = (status: string): string[] =>
    blocks.filter((block) => block.status === status).map((block) => line(1, at(block)));
  const paragraphs = new Set(stale.map(at)).size;
  const staleTitle = result.at
    ? `${count(paragraphs, 'paragraph')} would be stale at ${result.at}:`
    : `${count(paragraphs, 'paragraph is', 'paragraphs are')} stale:`;
  const allTrue = result.at ? `Every stated fact is true at ${result.at}.` : 'Every stated fact is still true.';
  const sections = [
    [headline(result), ...result.notices.map((notice) => `Note: ${notice}.`)].map(printable),
    ...nameSections(result),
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
    unanswered.map((why) => line(0, `Not answered: ${why}.`)),
    isFine
      ? [...(coverage.names > 0 ? ['Every name that was found still works.'] : []), ...(facts > 0 ? [allTrue] : [])]
      : [],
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
