import { groupBy } from '../base/lists.js';
import { count, firstFew } from '../base/words.js';
import type { Setting } from './setting.js';

/** What one reader gave. */
export interface Found {
  reader: string;
  settings: number;
  /** The files or pages that declare them, those with the most first. */
  files: string[];
}

/** Where the settings came from. The reader that gave the most is first. */
export function whatWasFound(settings: Setting[]): Found[] {
  return largestFirst(settings, ({ reader = 'reference' }) => reader).map(([reader, its]) => ({
    reader,
    settings: its.length,
    files: largestFirst(its, ({ citation }) => citation.path).map(([path]) => path),
  }));
}

/** Such as `12 settings (go) in cmd/main.go`. */
export function foundWords({ reader, settings, files }: Found): string {
  return `${count(settings, 'setting')} (${reader}) in ${firstFew(files)}`;
}

function largestFirst(settings: Setting[], groupOf: (setting: Setting) => string): [string, Setting[]][] {
  return [...groupBy(settings, groupOf)].sort(([, a], [, b]) => b.length - a.length);
}
