import { UsageError } from '../../base/errors.js';
import { readUserFile } from '../../base/user-file.js';
import { childrenOf, entriesAt, isTable } from '../../formats/data/entries.js';
import { BrokenData, type DataDocument, type DataFormat } from '../../formats/data/format.js';
import { configFormatOf, dataFormatOf } from '../../formats/data/formats.js';
import { keyValue } from '../../formats/data/key-value.js';
import { toml } from '../../formats/data/toml.js';
import { containersIn, isManifest, listedNames, objectDataIn } from './manifests.js';
import { type ConfigDocument, type ConfigPart, partAt } from './part.js';
import { pythonConfig } from './python-config.js';

/** Reads the user's files. `root` is the dotted key of the table that holds the settings, in those that have it. */
export async function readConfig(paths: string[], root?: string): Promise<ConfigDocument[]> {
  const files: ConfigDocument[][] = [];
  for (const path of paths) files.push(await documentsOf(path));
  if (root === undefined) return files.flat();
  const rooted = await Promise.all(files.map((documents) => tablesAt(documents, root)));
  if (rooted.flat().length === 0) {
    throw new UsageError(`there is no table ${root} in ${paths.join(' or ')}; correct --config-root`);
  }
  return files.flatMap((documents, index) => (rooted[index]?.length ? rooted[index] : documents));
}

async function documentsOf(file: string): Promise<ConfigDocument[]> {
  const parts = await partsOf(file, file, await readUserFile(file));
  return Promise.all(parts.map(withInner));
}

/** `name` tells the format. A file inside a manifest has a name of its own, and starts after the line `start`. */
async function partsOf(file: string, name: string, text: string, start = 0): Promise<ConfigPart[]> {
  const format = pythonConfig.paths.test(name) ? pythonConfig : configFormatOf(name, text);
  const documents = await format.parse(text.replace(/\r\n?/g, '\n')).catch((error: unknown) => {
    if (!(error instanceof BrokenData)) throw error;
    const where = error.line ? `${file}:${start + error.line}` : file;
    const isNamed = format === pythonConfig || format === dataFormatOf(name);
    const fix = isNamed ? 'correct the file' : 'correct the file, or name it for its format,';
    throw new UsageError(`${where}: this is not valid ${format.name} (${error.message}); ${fix} and run again`);
  });
  return Promise.all(documents.map((document) => partOf(file, format, document, start)));
}

async function partOf(file: string, format: DataFormat, document: DataDocument, start: number): Promise<ConfigPart> {
  const { data } = document;
  const part = { file, dotted: format !== toml, root: {}, lineOf: document.lineOf };
  if (start > 0) part.lineOf = (path) => start + (document.lineOf(path) ?? 0);
  if (isTable(data)) return { ...part, root: data };
  const listed = await listedNames(part, data);
  if (listed) return listed;
  throw new UsageError(`${file}: this is not a table of settings; the file must hold keys with their values`);
}

async function withInner(part: ConfigPart): Promise<ConfigDocument> {
  const inner = [...(await containersIn(part)), ...(await Promise.all(objectDataIn(part).map(withFiles))).flat()];
  return { whole: isManifest(part.root) ? { ...part, label: '' } : part, inner };
}

/** A key of a ConfigMap is a setting, or else the name of a whole file. */
async function withFiles(data: ConfigPart): Promise<ConfigPart[]> {
  const isFile = ([name, value]: [string, unknown]): boolean =>
    dataFormatOf(name) !== undefined && /\n|^\{/.test(String(value));
  const entries = childrenOf(data.root);
  const files = entries.filter(isFile).map(async ([name, value]) => {
    const parts = await partsOf(data.file, name, String(value), data.lineOf([name])).catch((error: unknown) => {
      // A `.conf` beside the program's own file is often in a syntax of its own, such as that of a web server.
      if (error instanceof UsageError && dataFormatOf(name) === keyValue) return [];
      throw error;
    });
    return parts.map((each) => ({ ...each, label: data.label }));
  });
  const root = Object.fromEntries(entries.filter((entry) => !isFile(entry)));
  return [{ ...data, root }, ...(await Promise.all(files)).flat()];
}

async function tablesAt(documents: ConfigDocument[], root: string): Promise<ConfigDocument[]> {
  const key = root.trim().replace(/^\[|\]$|^\.|"/g, '');
  const found = documents.flatMap(({ whole }) =>
    entriesAt(whole.root, key).map(async ({ path, data }): Promise<ConfigDocument[]> => {
      const part = partAt({ ...whole, label: undefined }, path, isTable(data) ? data : {});
      if (typeof data === 'string') {
        const parts = await partsOf(part.file, path.at(-1) ?? '', data, part.lineOf([]));
        return parts.map((each) => ({ whole: { ...each, at: path }, inner: [] }));
      }
      const table = isTable(data) || data === null ? part : await listedNames(part, data);
      return table ? [{ whole: table, inner: await containersIn(table) }] : [];
    }),
  );
  return (await Promise.all(found)).flat();
}
