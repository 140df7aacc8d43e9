import type { Problem } from '../base/errors.js';
import { count } from '../base/words.js';
import type { Change, ReportEntry, Status } from '../snapshot/snapshot.js';
import { consequence } from './consequence.js';
import { describeChange, type Markup, reportTitle } from './describe.js';
import { blocks, bullets, code, link, text } from './markdown.js';
import {
  claimWords,
  evidenceList,
  evidenceSection,
  itemLink,
  newerReleaseNote,
  statusTables,
  versionsLine,
} from './status-markdown.js';
import { titleOf } from './status-words.js';
import { markdownWordDiff } from './word-diff.js';

/** A paragraph of a guide that a change makes stale. */
export interface StaleParagraph {
  file: string;
  line: number;
  fact: string;
  stated: string;
  now: string;
  change: Change;
}

export interface ReportContent {
  paragraphs: StaleParagraph[];
  status: Status;
  changes: Change[];
  problems: Problem[];
  notices: string[];
}

/** The Markdown file of one run: the baseline, or what changed. */
export function renderReport(
  entry: ReportEntry,
  { status, changes, problems, notices, paragraphs }: ReportContent,
): string {
  const markup = markupFor(status);
  const head = [
    `# ${reportTitle(changes, status, markup)}`,
    newerReleaseNote(status),
    `Checked on ${entry.date.slice(0, 10)}. ${versionsLine(status)}`,
  ];
  if (changes.length === 0) {
    const unread = problems.map(({ source, message }) => `${source}: ${text(message)}`);
    return blocks(
      ...head,
      'This is the first check, so it lists no changes.',
      unread.length > 0 && `## Could not be read\n\n${bullets(unread)}`,
      statusTables(status),
      evidenceSection(status),
    );
  }
  const groups = grouped(changes);
  const sources = [...new Set(problems.map(({ source }) => source))].join(', ');
  return blocks(
    ...head,
    groups.length > 1 && `## What changed\n\n${bullets(changes.map((change) => describeChange(change, markup)))}`,
    ...notices.map(text),
    problems.length > 0 &&
      `Not everything could be read (${count(problems.length, 'problem')}: ${sources}), so there may be more.`,
    ...groups.map((group) =>
      blocks(groupSection(group, status, markup), staleList(paragraphs.filter(({ change }) => group.includes(change)))),
    ),
  );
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

/** The changes of one item, or of one claim at one version, share their evidence. */
function grouped(changes: Change[]): [Change, ...Change[]][] {
  const groups = new Map<string, [Change, ...Change[]]>();
  for (const change of changes) {
    const key = change.subject.startsWith('#') ? change.subject : `${change.subject} ${change.version}`;
    const group = groups.get(key);
    if (group) group.push(change);
    else groups.set(key, [change]);
  }
  return [...groups.values()];
}

function groupSection([first, ...others]: [Change, ...Change[]], status: Status, markup: Markup): string {
  return blocks(
    `## ${describeChange(first, markup)}`,
    bullets(others.map((change) => describeChange(change, markup))),
    `**Why it matters:** ${text(consequence(first, status))}`,
    ...evidenceOf(first, status),
  );
}

function evidenceOf({ kind, subject, version, before, after, detail }: Change, status: Status): (string | undefined)[] {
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
    case 'wording': {
      const url = status.sections[version ?? '']?.[subject]?.url;
      return [markdownWordDiff(before ?? '', after ?? ''), url && link('Read the section', url)];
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
    case 'tag-moved':
      return [];
  }
}
