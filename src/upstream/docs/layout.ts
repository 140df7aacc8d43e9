import { posix } from 'node:path';
import { type Markup, markupOf } from '../../formats/markup/markups.js';
import type { Generator, IncludeFiles } from '../../formats/markup/source.js';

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

/** The files of one version's docs, in a folder or in git. Paths are relative to the docs. */
export interface DocsFiles extends IncludeFiles {
  /** The address, with the version in it. */
  readonly name: string;
  /** Where nobody named the folder: what was found. */
  readonly detected?: DetectedLayout;
  has(path: string): Promise<boolean>;
  paths(): Promise<string[]>;
  /** How the folder is built. It may read the configs of the repository. */
  layout(): Promise<Layout>;
  url(path: string): Promise<string | undefined>;
  /** In git: the path in the repository, the commit, and whether a path names anything there, be it a folder or link. */
  git?: { file(path: string): string; commit: string; names(path: string): Promise<boolean> };
}

export function markupIn({ markups }: Pick<Layout, 'markups'>, path: string): Markup | undefined {
  return markupOf(path) ?? markups?.[posix.extname(path)];
}
