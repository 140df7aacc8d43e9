import { childrenOf, isTable, type Table } from '../../formats/data/entries.js';
import { flagsAmong, shellWords } from '../../formats/data/flags.js';
import type { DataPath } from '../../formats/data/format.js';
import type { ConfigPart } from './part.js';

/** A variable or a flag, and where it stands. */
type NameAt = [name: string, path: DataPath];

const VARIABLES = ['environment', 'env'];
const COMMANDS = ['entrypoint', 'command', 'args'];
/** The containers of a CronJob inside a List lie this deep, and no others lie deeper. */
const DEEPEST = 9;

/** Whether it is a Kubernetes object. A program's own config may have `apiVersion` and `kind` too, but no name. */
export function isManifest({ apiVersion, kind, metadata, items }: Table): boolean {
  return Boolean(apiVersion && kind && (metadata ?? items));
}

/** The variables and flags of each service of a Compose file, or each container of a Kubernetes object. */
export async function containersIn(part: ConfigPart): Promise<ConfigPart[]> {
  const containers = tablesIn(part.root, []).filter(
    ([table, path]) =>
      (path.length === 0 || /^services\.[^.]+$|[cC]ontainers\.\d+$/.test(path.join('.'))) &&
      ['image', 'build', ...(path.length > 0 ? [...VARIABLES, ...COMMANDS] : [])].some((key) => key in table),
  );
  return Promise.all(
    containers.map(async ([table, path]) => {
      const variables = VARIABLES.flatMap((key) => variablesIn(table[key], [...path, key]));
      const flags = await Promise.all(COMMANDS.map((key) => flagsIn(table[key], [...path, key])));
      // Only the image's own name counts, since its owner may publish other programs too.
      const image = typeof table.image === 'string' ? table.image.split('/').at(-1) : undefined;
      const label = [table.name ?? path.at(-1), image].filter((each) => typeof each === 'string').join(' ');
      return { ...namesPart(part, [...variables, ...flags.flat()]), label, isContainer: true };
    }),
  );
}

/** The data of each ConfigMap or Secret. */
export function objectDataIn(part: ConfigPart): ConfigPart[] {
  return tablesIn(part.root, [])
    .filter(([{ kind }]) => kind === 'ConfigMap' || kind === 'Secret')
    .flatMap(([object, path]) =>
      ['data', 'stringData'].flatMap((key) => {
        const root = object[key];
        const label = isTable(object.metadata) ? String(object.metadata.name) : '';
        return isTable(root) ? { ...part, root, label, lineOf: (below) => part.lineOf([...path, key, ...below]) } : [];
      }),
    );
}

/** A list of flags or of variables as a part, if that is what `data` is. */
export async function listedNames(part: ConfigPart, data: unknown): Promise<ConfigPart | undefined> {
  if (!Array.isArray(data)) return undefined;
  const flags = await flagsIn(data, []);
  const areVariables = data.every((item) => (isTable(item) ? 'name' in item : /^\w+=/.test(String(item))));
  return flags.length > 0 || areVariables ? namesPart(part, areVariables ? variablesIn(data, []) : flags) : undefined;
}

function tablesIn(data: unknown, path: string[]): [Table, string[]][] {
  const inner =
    path.length < DEEPEST ? childrenOf(data).flatMap(([name, child]) => tablesIn(child, [...path, name])) : [];
  return isTable(data) ? [[data, path], ...inner] : inner;
}

/** Variables are written as a table, or as a list of `NAME=value` or of `{ name, value }`. */
function variablesIn(data: unknown, path: DataPath): NameAt[] {
  return childrenOf(data).map(([key, item]) => {
    const name = isTable(data) ? key : String(isTable(item) ? item.name : item).replace(/=.*/s, '');
    return [name.trim(), [...path, key]];
  });
}

/** A command is one line or a list of words, of which one may be a whole line for `sh -c`. */
async function flagsIn(data: unknown, path: DataPath): Promise<NameAt[]> {
  const items =
    typeof data === 'string'
      ? [[path, data] as const]
      : childrenOf(data).map(([key, item]) => [[...path, key], item] as const);
  const found = items.map(async ([at, item]) => {
    const words = typeof item === 'string' ? await shellWords(item) : [];
    // The value of a flag that has a word to itself is no command, whatever it looks like.
    const isOneFlag = typeof data !== 'string' && /^-[^\s=]+=/.test(String(item));
    return flagsAmong(isOneFlag ? words.slice(0, 1) : words).map((name): NameAt => [name, [...at]]);
  });
  return (await Promise.all(found)).flat();
}

function namesPart(part: ConfigPart, names: NameAt[]): ConfigPart {
  const paths = new Map(names);
  const root = Object.fromEntries(names.map(([name]) => [name, true]));
  return { ...part, root, dotted: true, lineOf: ([name]) => part.lineOf(paths.get(String(name)) ?? []) };
}
