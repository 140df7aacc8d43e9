import { clip, count } from '../base/words.js';
import type { GuideLine } from '../guide/mistake.js';
import { columns, joinParagraphs, printable } from '../report/terminal.js';
import { foundWords } from '../settings/found.js';
import { foundSentence } from '../upstream/docs/found.js';
import type { InitResult } from './init.js';

function doubtLine({ file, line }: GuideLine, words: string): string {
  return `  ${printable(`${file}:${line} ${words}`)}`;
}

/** What was written and detected, then what is in doubt. `flag` names the watch in the commands to run next. */
export function renderInit(result: InitResult, flag: string): string {
  const { file, repo, release, branch, docs, track, guides, claims, found, drafted, bound } = result;
  const keys = columns([
    ['repo', repo],
    ['release', release],
    ['branch', branch],
    ['docs', docs ?? 'none were found; set docs.from to read pages'],
    ['settings', result.foundSettings.map(foundWords).join('; ') || 'none were found; name them under settings.source'],
    ['track', count(track.length, 'issue or PR', 'issues and PRs')],
    ['claims', [...claims, ...drafted].map(({ id }) => id).join(', ') || 'none yet'],
  ]);
  const differing = result.differing.map((each) =>
    doubtLine(each, `${each.claim}: states ${each.stated}, but it is ${clip(each.read, 80)}`),
  );
  const unresolved = result.unresolved.map((each) => doubtLine(each, `${each.name}: ${each.reason}`));
  const binding =
    bound.length > 0
      ? ` Wrote rests-on comments into ${bound.join(', ')}.`
      : ' To bind their paragraphs too, run init again with --bind.';
  const then = guides.length > 0 || result.added ? `, then "stilltrue guide${flag}"` : '';
  const paragraphs = [
    result.added
      ? [
          `Added ${count(guides.length, 'guide')}, ${count(drafted.length, 'claim')} and ${count(track.length, 'tracked item')} to ${file}.`,
        ]
      : [`Wrote ${file}:`, ...keys, ...(found ? [printable(foundSentence(found))] : [])],
    result.notices.map((notice) => printable(`Note: ${notice}.`)),
    drafted.length + bound.length > 0 ? [`Drafted ${count(drafted.length, 'claim')} from your text.${binding}`] : [],
    differing.length > 0 ? [`Stated otherwise than ${release} has it:`, ...new Set(differing)] : [],
    unresolved.length > 0 ? [`Not found at ${release}, so these may be wrong already:`, ...unresolved] : [],
    [`Run "stilltrue check${flag}"${then}, and add claims of your own.`],
  ];
  return joinParagraphs(paragraphs);
}
