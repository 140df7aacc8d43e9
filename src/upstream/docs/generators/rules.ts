import { isTable, type Table } from '../../../formats/data/entries.js';
import { documentsIn } from '../../../formats/data/formats.js';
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
  address?(path: string, matter: Table): string;
}

/** The keys of a TOML, YAML or JSON config. One that cannot be parsed has none, so that the defaults apply. */
export async function configData(text: string, path: string): Promise<Table> {
  return tableOf((await documentsIn(path, text))[0]?.data);
}

export function tableOf(value: unknown): Table {
  return isTable(value) ? value : {};
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}
