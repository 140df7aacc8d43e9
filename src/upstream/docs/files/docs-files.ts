import type { IncludeFiles } from '../../../formats/markup/source.js';
import type { DetectedLayout, Layout } from '../layout.js';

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
