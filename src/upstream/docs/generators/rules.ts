import type { Markup } from '../../../formats/markup/markups.js';

/** What a generator's config says about its pages. */
export interface Config {
  /** Where the pages may be, relative to the project. The first folder that has any is taken. */
  folders: string[];
  /** Files that are not built as pages, as lines of a `.gitignore` in the docs folder. */
  excluded?: string[];
  /** Extensions that are pages only because the config says so, such as `.txt`. */
  markups?: Record<string, Markup>;
}

/** How one generator finds its pages, and where it serves them. */
export interface GeneratorRules {
  /** Matches the end of a config file's path. What stands before it is the project's folder. */
  configs: RegExp;
  /** Undefined for a file that only has the name of a config. The config is read, and never run. */
  read(text: string, path: string): Promise<Config | undefined> | Config | undefined;
  /** Whether `address` needs the page's front matter. */
  hasSlugs?: boolean;
  /** Where a source file is served. By default that is its path, less the extension and the name of an index file. */
  address?(path: string, matter: Record<string, unknown>): string;
}
