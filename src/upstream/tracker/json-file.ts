import { basename } from 'node:path';
import * as z from 'zod';
import { messageOf, Unreadable } from '../../base/errors.js';
import { MIB } from '../../base/limits.js';
import { once } from '../../base/once.js';
import { readUserFile } from '../../base/user-file.js';
import { parseItemReference, sameRepo } from '../../watch/names.js';
import { commitId, date, labels, maybe, state, stateReason } from './fields.js';
import type { Item, LookUp } from './item.js';

const MAX_BYTES = 64 * MIB;
const PR_FIELDS = ['mergedAt', 'mergeCommit', 'headRefName', 'baseRefName', 'isDraft', 'closingIssuesReferences'];

const references = maybe(z.array(z.object({ number: z.number(), url: maybe(z.string()) })));
const row = z.looseObject({
  number: z.number().int().positive(),
  title: maybe(z.string()),
  url: maybe(z.string()),
  state: maybe(state),
  stateReason,
  labels: labels.optional(),
  createdAt: date,
  closedAt: date,
  mergedAt: date,
  mergeCommit: maybe(z.object({ oid: commitId })),
  commits: maybe(z.array(z.unknown())),
  closedByPullRequestsReferences: references,
  closingIssuesReferences: references,
});
type TrackerRow = z.output<typeof row> & { isPr: boolean };

/** Reads what `gh issue list --json` and `gh pr list --json` write: one list, or several in any arrangement. */
export function fileLookUp(path: string, repo: string | undefined): LookUp {
  const load = once(async () => toItems(await readRows(path), repo));
  return async (numbers) => {
    const items = await load();
    const lacking = (number: number): Unreadable =>
      new Unreadable('tracker', `${basename(path)} does not list #${number}`);
    return new Map(numbers.map((number) => [number, items.get(number) ?? lacking(number)]));
  };
}

async function readRows(path: string): Promise<TrackerRow[]> {
  const text = await readUserFile(path, { name: basename(path), maxBytes: MAX_BYTES }).catch((error: unknown) => {
    throw new Unreadable('tracker', messageOf(error));
  });
  const refuse = (cause: string): Unreadable =>
    new Unreadable('tracker', `${basename(path)}: ${cause}; write it with gh issue list --json or gh pr list --json`);
  let lists: unknown;
  // Appending a second list to the file puts it on a new line, where no JSON string can continue.
  const joined = `[${text.replace(/(?<=[\]}])(?=[^\S\n]*\n\s*[[{])/g, ',')}]`;
  try {
    lists = JSON.parse(joined);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    throw refuse(
      `${position ? `line ${joined.slice(0, Number(position)).split('\n').length}` : 'this'} is not valid JSON`,
    );
  }
  if (!text.trim()) throw refuse('the file is empty');
  return entriesOf(lists).map((entry, index) => {
    const { data, error } = row.safeParse(entry);
    const mistake = error?.issues[0];
    if (!data) throw refuse(`entry ${index + 1}, ${mistake?.path.join('.') || 'as a whole'}: ${mistake?.message}`);
    const isPr = /\/pull\/\d+$/.test(data.url ?? '') || data.state === 'merged';
    return {
      ...data,
      isPr: isPr || (!/\/issues\/\d+$/.test(data.url ?? '') && PR_FIELDS.some((key) => key in (entry as object))),
    };
  });
}

/** The entries of nested lists, and of objects that hold nothing but lists. */
function entriesOf(json: unknown): unknown[] {
  if (Array.isArray(json)) return json.flatMap(entriesOf);
  const values = json && typeof json === 'object' ? Object.values(json) : [json];
  return values.every(Array.isArray) ? values.flatMap(entriesOf) : [json];
}

function toItems(rows: TrackerRow[], repo: string | undefined): Map<number, Item> {
  const items = new Map<number, Item>();
  const links = new Map<number, Set<number>>();
  const link = (issue: number, pr: number): unknown =>
    links.set(issue, (links.get(issue) ?? new Set<number>()).add(pr));
  for (const each of rows) {
    const { number, title, url, stateReason, labels, createdAt, closedAt, mergedAt } = each;
    const home = parseItemReference(url ?? '')?.repo ?? repo;
    const ours = (other: { url?: string }): boolean =>
      !home || sameRepo(parseItemReference(other.url ?? '')?.repo ?? home, home);
    for (const pr of each.closedByPullRequestsReferences?.filter(ours) ?? []) link(number, pr.number);
    for (const issue of each.closingIssuesReferences?.filter(ours) ?? []) link(issue.number, number);
    const state = mergedAt ? 'merged' : (each.state ?? (each.mergeCommit ? 'merged' : 'unknown'));
    const mergeCommit = state === 'merged' ? each.mergeCommit?.oid : undefined;
    const kind = each.isPr ? 'pr' : 'issue';
    items.set(number, {
      number,
      kind,
      title,
      url,
      state,
      stateReason,
      labels,
      createdAt,
      closedAt,
      mergedAt,
      mergeCommit,
      commits: each.commits?.length,
    });
  }
  for (const [number, prs] of links) {
    const issue = items.get(number);
    const [only, other] = [...prs].filter((pr) => !['open', 'closed'].includes(items.get(pr)?.state ?? ''));
    const { mergeCommit, title, commits } = items.get(only ?? 0) ?? {};
    if (issue && only && !other) issue.closedBy = { pr: only, commit: mergeCommit, title, commits };
  }
  return items;
}
