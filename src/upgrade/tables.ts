import { clip } from '../base/words.js';
import { valuesSpoken } from '../claims/reading.js';
import { deliveryWords } from '../report/status-words.js';
import type { ClaimChange, FixChange, UpgradeResult } from './result.js';
import { settingTables } from './setting-tables.js';

// The review as plain text, in the order of urgency, for the terminal and Markdown to lay out.

/** A `name` is a key, value or path, which Markdown shows as code. */
export type ReviewCell = string | { name: string; url?: string };

export interface ReviewTable {
  title: string;
  header: string[];
  rows: ReviewCell[][];
  /** How many rows a reader in a hurry is shown. A table without it is urgent, and always shown whole. */
  brief?: number;
}

export interface RenderOptions {
  /** Cut no list short, and show every edit to the docs. */
  full?: boolean;
}

const PAGES_SHOWN = 15;
const PROBLEMS_SHOWN = 12;

export function reviewTables(result: UpgradeResult): ReviewTable[] {
  const { from, to, claims, verdicts, fixes, pages, problems } = result;
  const settings = settingTables(result);
  const fixTable = (change: FixChange['change'], title: string): ReviewTable => ({
    title,
    header: ['Item', 'Delivery', 'Title'],
    rows: fixes
      .filter((fix) => fix.change === change)
      .map(({ number, url, delivery, title = '' }) => [
        { name: `#${number}`, url },
        deliveryWords(delivery),
        clip(title, 70),
      ]),
  });
  const pageTable = (change: string): ReviewTable => ({
    title: `Docs pages ${change}`,
    header: ['Page'],
    rows: pages.filter((page) => page.change === change).map(({ page, url }) => [{ name: page, url }]),
    brief: PAGES_SHOWN,
  });
  const tables: ReviewTable[] = [
    settings.affecting,
    {
      title: 'Could not be read',
      header: ['Source', 'Why'],
      rows: problems.slice(result.tooLittle ? 1 : 0).map(({ source, message }) => [source, message]),
      brief: PROBLEMS_SHOWN,
    },
    fixTable('lost', 'Fixes that you lose'),
    settings.defaults,
    settings.removed,
    settings.ignored,
    {
      title: 'Claims that differ',
      header: ['Claim', `${from} → ${to}`, 'Says'],
      rows: claims.map((claim) => claimRow(claim, result)),
    },
    {
      title: `Claims that are still untrue or in dispute at ${to}`,
      header: ['Claim', 'Verdict'],
      rows: Object.entries(verdicts)
        .filter(
          ([id, verdict]) => ['contradicted', 'fails'].includes(verdict) && !claims.some((claim) => claim.id === id),
        )
        .map(([id, verdict]) => [{ name: id }, verdict]),
    },
    fixTable('gained', 'Fixes that you gain'),
    fixTable('lacking', 'Fixes that you still lack'),
    settings.added,
    settings.uncompared,
    settings.unknown,
    settings.documented,
    ...['removed', 'added', 'edited'].map(pageTable),
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

function claimRow({ id, says, change, before, after, at }: ClaimChange, { from, to }: UpgradeResult): ReviewCell[] {
  const side = (state: string, version: string): string => {
    const values = change === 'verdict' && at[version] ? valuesSpoken(at[version]) : [];
    return clip(values.length > 0 ? `${state} (${values.join(', ')})` : state, 40);
  };
  return [{ name: id }, `${side(before, from)} → ${side(after, to)}`, says === id ? '' : says];
}
