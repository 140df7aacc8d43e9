import type { Problem } from '../base/errors.js';
import { count } from '../base/words.js';
import type { Change, ReportEntry, Status } from '../snapshot/snapshot.js';
import { adviceOn } from './consequence.js';
import { describeChange, type Markup } from './describe.js';
import { eventTitle, reportTitle } from './event-words.js';
import { type EventParts, isOfClaim, type StaleParagraph } from './events.js';
import { blocks, bullets, code, link, text } from './markdown.js';
import { claimWords, evidenceList, evidenceSection, itemLink, statusHead, statusTables } from './status-markdown.js';
import { titleOf } from './status-words.js';
import { markdownWordDiff } from './word-diff.js';

export interface ReportContent {
  status: Status;
  events: EventParts[];
  problems: Problem[];
  notices: string[];
}

/** The Markdown file of one run: the baseline, or what happened. */
export function renderReport(entry: ReportEntry, { status, events, problems, notices }: ReportContent): string {
  const markup = markupFor(status);
  const title = `# ${reportTitle(events, status, markup)}`;
  const head = statusHead(status, entry.date);
  const [first, ...others] = events;
  if (!first) {
    const unread = problems.map(({ source, message }) => `${source}: ${text(message)}`);
    return blocks(
      title,
      head,
      'This is the first check, so it lists no changes.',
      ...notices.map(text),
      unread.length > 0 && `## Could not be read\n\n${bullets(unread)}`,
      statusTables(status),
      evidenceSection(status),
    );
  }
  const sources = [...new Set(problems.map(({ source }) => source))].join(', ');
  const headline = (event: EventParts): string => eventTitle(event, status, markup);
  // An issue shows the title apart, so its body opens with the news too. Only a claim's title speaks of the pin.
  const isWhole = first.changes.some(isOfClaim) && !first.subject.startsWith('#');
  return blocks(
    title,
    isWhole ? headline(first) : `${headline(first)}. ${text(adviceOn(first, status))}`,
    head,
    others.length > 0 && `## What happened\n\n${bullets(events.map(headline))}`,
    problems.length > 0 &&
      `Not everything could be read (${count(problems.length, 'problem')}: ${sources}), so there may be more.`,
    ...events.map((event) => {
      const advice = event === first && !isWhole ? '' : adviceOn(event, status);
      return blocks(others.length > 0 && `## ${headline(event)}`, ...eventBlocks(event, advice, status, markup));
    }),
    notices.length > 0 && `## Also worth knowing\n\n${bullets(notices.map(text))}`,
  );
}

function eventBlocks(
  event: EventParts,
  advice: string,
  status: Status,
  markup: Markup,
): (string | false | undefined)[] {
  const { changes, commit, edits = [], paragraphs } = event;
  const [first, ...others] = changes;
  const isReworded = first?.kind === 'wording';
  const besides = first?.subject.startsWith('#') ? others.filter(({ kind }) => kind !== 'wording') : [];
  return [
    bullets(besides.map((change) => describeChange(change, markup, false))),
    commit && `The commit is ${link(code(commit.id.slice(0, 8)), commit.url)}: ${code(commit.subject)}`,
    ...edits.flatMap(({ label, before, after, url }) =>
      isReworded
        ? [markdownWordDiff(before ?? '', after ?? ''), url && link('Read the section', url)]
        : [
            `${link(code(label), url)}:`,
            bullets([`before: ${before ? code(before) : 'nothing'}`, `now: ${after ? code(after) : 'nothing'}`]),
          ],
    ),
    staleList(paragraphs),
    text(advice),
    ...(first ? evidenceOf(first, status) : []),
  ];
}

function staleList(paragraphs: StaleParagraph[]): string | undefined {
  const lines = paragraphs.map(
    ({ file, line, fact, stated, now }) =>
      `${code(`${file}:${line}`)} states ${code(`${fact} = ${stated}`)}; now ${code(now)}`,
  );
  return lines.length > 0 ? `**Paragraphs to rewrite:**\n\n${bullets(lines)}` : undefined;
}

function markupFor({ tracked }: Status): Markup {
  const items = new Map(tracked.map((item) => [`#${item.number}`, itemLink(item)]));
  return { name: text, literal: code, item: (reference) => items.get(reference) ?? code(reference) };
}

function evidenceOf({ kind, subject, version, after, detail }: Change, status: Status): (string | undefined)[] {
  switch (kind) {
    case 'verdict':
    case 'value':
    case 'evidence-lost': {
      const claim = status.claims.find(({ id }) => id === subject);
      return claim ? [claimWords(claim), evidenceList(claim.at[version ?? '']?.evidence ?? [])] : [];
    }
    case 'delivery':
    case 'state':
    case 'labels': {
      const item = status.tracked.find(({ number }) => `#${number}` === subject);
      if (!item) return [];
      const { commit, revertedBy, reason } = item.delivery;
      const facts = [
        `${itemLink(item)} ${text(titleOf(item))}`.trim(),
        item.fixedBy && `Its fix is ${code(`#${item.fixedBy}`)}.`,
        commit && `The commit is ${code(commit.slice(0, 8))}.`,
        revertedBy && `It was undone by ${code(revertedBy.slice(0, 8))}.`,
        reason && text(reason),
      ];
      return [bullets(facts.filter((fact) => typeof fact === 'string'))];
    }
    case 'release': {
      const ids = status.claims.filter(({ at }) => at[subject]?.notRechecked).map(({ id }) => code(id));
      return ids.length > 0
        ? [`These rest on an observation of another version, and are not rechecked: ${ids.join(', ')}.`]
        : [];
    }
    case 'unreadable':
      return [text(detail ?? '')];
    case 'finding': {
      const sides = status.audits?.[version ?? '']?.findings.find(({ id }) => id === subject)?.sides ?? [];
      const lines = sides.map(({ where, url, quote }) => `${link(code(where), url)}: ${code(quote)}`);
      return after
        ? [bullets(lines), `If it is no contradiction, add ${code(subject)} to the watch's ${code('dismiss')}.`]
        : [];
    }
    case 'wording':
    case 'tag-moved':
      return [];
  }
}
