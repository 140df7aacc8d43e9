import type { Table } from '../../formats/data/entries.js';
import type { DataPath } from '../../formats/data/format.js';

/** Some of a user's config. Only its keys are ever looked at, and no value is shown, since it holds secrets. */
export interface ConfigPart {
  file: string;
  root: Table;
  /** Whether a key such as `"a.b"` may stand for `b` inside `a`. In TOML, the quotes say that it does not. */
  dotted: boolean;
  lineOf(path: DataPath): number | undefined;
  /** The names that lead to it, where it is a table inside its file. */
  at?: string[];
  /** In a manifest, which may be about other programs too, the name and image of its service or object. */
  label?: string;
  isContainer?: boolean;
}

/** One document of a file: the whole of it, and the variables, flags and files that it holds as a manifest. */
export interface ConfigDocument {
  whole: ConfigPart;
  inner: ConfigPart[];
}

/** The table at `path` as a part of its own. */
export function partAt(part: ConfigPart, path: string[], root: Table): ConfigPart {
  return { ...part, root, at: path, lineOf: (below) => part.lineOf([...path, ...below]) };
}
