import { posix } from 'node:path';
import { type Markup, markupOf } from '../../formats/markup/markups.js';
import type { Generator } from '../../formats/markup/source.js';

/** Where the source of the docs is, and what builds it. Paths start at the top of the repository, which is `''`. */
export interface Layout {
  folder: string;
  generator?: Generator;
  config?: string;
  /** The folder that the generator is run in. */
  project?: string;
  markups?: Record<string, Markup>;
}

/** The layout of docs that nobody named. */
export interface DetectedLayout extends Layout {
  /** The files that count, relative to `folder`. */
  files: string[];
  leftOut: number;
  others: string[];
}

/** The files that a layout is worked out from. */
export interface FileTree {
  paths: string[];
  read(path: string): Promise<Buffer>;
}

export function markupIn({ markups }: Pick<Layout, 'markups'>, path: string): Markup | undefined {
  return markupOf(path) ?? markups?.[posix.extname(path)];
}
