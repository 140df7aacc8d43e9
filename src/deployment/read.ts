import { posix, sep } from 'node:path';
import { UsageError } from '../base/errors.js';
import { readUserFile } from '../base/user-file.js';
import { entriesAt } from '../formats/data/entries.js';
import { ANYTHING, Collector, partOf } from './collector.js';
import { wordsAt } from './commands.js';
import { beside, Deployment, orNone, YAML_FILE } from './deployment.js';
import { BrokenFile } from './documents.js';
import { diskFiles, type Files, hasConfigName, rootOf } from './files.js';
import { distinct, findPins } from './find-pins.js';
import { compose } from './formats/compose.js';
import { containersIn } from './formats/containers.js';
import { entriesOf } from './formats/data.js';
import { DOCUMENT_FORMATS, TEXT_FORMATS, workloadsIn } from './formats/formats.js';
import { kindOf, nameOf, objectsIn } from './formats/objects.js';
import { type Instance, instancesOf, type Pin } from './instance.js';
import type { Node } from './node.js';

/** Reads files on disk that the user named. What they include is followed within their repository or folder. */
export async function readConfig(typed: string[], root?: string): Promise<Instance[]> {
  return instancesIn(await namedFiles(typed), [...new Set(typed.map(plainPath))], root);
}

/** The pins of what one file on disk says is to run. */
export async function pinsOfFile(typed: string): Promise<Pin[]> {
  const path = plainPath(typed);
  const { pinned, problems } = await findPins(await deploymentOf(await namedFiles([typed]), [path]), [path]);
  if (problems[0]) throw new UsageError(problems[0].message);
  return pinned.map(({ pin }) => pin);
}

function plainPath(typed: string): string {
  return posix.normalize(typed.replaceAll(sep, '/'));
}

/** A file that the user named is read wherever it leads. */
async function namedFiles(typed: string[]): Promise<Files> {
  const texts = new Map<string, string>();
  for (const path of typed) texts.set(plainPath(path), await readUserFile(path));
  const { read, list } = diskFiles('.', typed.map(rootOf));
  return { read: async (path) => texts.get(path) ?? read(path), list };
}

/** An object that the files name is looked for among them, and beside them. */
async function deploymentOf(files: Files, paths: string[]): Promise<Deployment> {
  const neighbours = await Promise.all([...new Set(paths.map((path) => posix.dirname(path)))].map(files.list));
  return new Deployment(files, [...new Set([...paths, ...neighbours.flat()])], paths);
}

/**
 * The instances of files that make one config. `root` is the dotted key of the table that holds the settings, in those
 * that have it. A file that is not valid is a `UsageError`.
 */
export async function instancesIn(files: Files, paths: string[], root?: string): Promise<Instance[]> {
  const deployment = await deploymentOf(files, paths);
  const found: Instance[] = [];
  let hasRoot = false;
  for (const path of paths) {
    const text = await deployment.text(path);
    const format = TEXT_FORMATS.find((each) => each.takes(path, text));
    const documents = format ? [] : await deployment.documents(path).catch((error: unknown) => refuse(path, error));
    const tables = root === undefined ? [] : documents.flatMap((document) => tablesAt(document, root));
    hasRoot ||= tables.length > 0;
    if (format) found.push(...(await instancesOf(await format.workloads(path, text, deployment))));
    for (const table of tables) found.push(...(await rooted(table, deployment)));
    for (const document of tables.length > 0 ? [] : documents) found.push(...(await whole(document, deployment)));
  }
  if (root !== undefined && !hasRoot)
    throw new UsageError(`there is no table ${root} in ${paths.join(' or ')}; correct --config-root`);
  if (found.some(({ kind, keys, unread }) => kind !== 'files' || keys.length + unread.length > 0))
    return distinct(found);
  const unread = paths.map((file) => ({ file, what: 'the file', reason: 'no keys were found in it', holds: ANYTHING }));
  return [{ kind: 'files', name: '', file: paths[0] ?? '', keys: [], unread }];
}

function refuse(path: string, error: unknown): never {
  if (!(error instanceof BrokenFile)) throw error;
  const fix = error.isGuess ? 'correct the file, or name it for its format,' : 'correct the file';
  throw new UsageError(`${path}${error.line ? `:${error.line}` : ''}: ${error.message}; ${fix} and run again`);
}

async function whole(document: Node, deployment: Deployment): Promise<Instance[]> {
  const formats = DOCUMENT_FORMATS.filter((format) => format.takes(document));
  if (formats.length > 0) {
    const data = objectsIn(document).filter((object) => /^(ConfigMap|Secret)$/.test(kindOf(object) ?? ''));
    // A program's own file can look like Compose's.
    const mayBePlain = formats[0] === compose && !/compose/i.test(posix.basename(document.file));
    return [
      ...(await instancesOf(await workloadsIn(document, deployment))),
      ...(await Promise.all(data.map((object) => dataOf(object, deployment)))),
      ...(mayBePlain ? [await plain(document, deployment)] : []),
    ];
  }
  const isValues = /values/.test(posix.basename(document.file));
  const charts = isValues ? await deployment.documents(beside(document.file, 'Chart.yaml')).catch(orNone) : [];
  const inner = (await Promise.all(charts.map((chart) => workloadsIn(chart, deployment)))).flat();
  const containers =
    YAML_FILE.test(document.file) || document.source.format === 'JSON' ? containersIn(document, deployment) : [];
  return [await plain(document, deployment), ...(await instancesOf([...inner, ...containers]))];
}

async function plain(node: Node, deployment: Deployment): Promise<Instance> {
  const config = new Collector(deployment);
  const part = { ...partOf(node, node.file), ...(node.parent && { at: node.path }) };
  const { children } = node;
  if (node.isTable || node.data === null) await (node.parent ? config.tree(node, part) : config.document(node, part));
  else if (node.parent && node.text) await config.embedded(node, node.name);
  else if (node.isList && children.every((item) => item.get('name').exists || /^\w+=/.test(item.text ?? '')))
    config.variables(node);
  else if (children.some(({ text }) => text?.startsWith('-'))) config.command(wordsAt(node));
  else throw new UsageError(`${node.file}: this is not a table of settings; the file must hold keys with their values`);
  return config.instance('files', '', node.place);
}

/** An entry of a ConfigMap or a Secret that is given by itself is a setting, or else the name of a whole file. */
async function dataOf(object: Node, deployment: Deployment): Promise<Instance> {
  const config = new Collector(deployment);
  const part = { name: nameOf(object), dotted: true };
  for (const { name, node, data, isBase64 } of await entriesOf(object, config, () => {})) {
    const isFile = hasConfigName(name) && name.includes('.') && (isBase64 || /\n|^\{|^ENC\[/.test(String(data)));
    if (isFile) await config.embedded(node, name, { isBase64 });
    else if (/^[A-Z_][A-Z\d_]*$/.test(name)) config.variable(name, data, node.place);
    else await config.tree(node, part, [name]);
  }
  return config.instance('files', nameOf(object), object.place);
}

function tablesAt(document: Node, root: string): Node[] {
  return entriesAt(document.data, root.trim().replace(/^\[|\]$|^\.|"/g, '')).map(({ path }) => document.get(...path));
}

async function rooted(table: Node, deployment: Deployment): Promise<Instance[]> {
  const document = table.parent?.parent;
  if (document && !document.parent && table.path[0] === 'services' && compose.takes(document)) {
    return (await instancesOf(await workloadsIn(document, deployment))).filter(({ name }) => name === table.name);
  }
  return [await plain(table, deployment), ...(await instancesOf(containersIn(table, deployment)))];
}
