import { posix } from 'node:path';
import { env } from '../../formats/data/env.js';
import { type Collector, VALUES } from '../collector.js';
import { ASSIGNMENT } from '../commands.js';
import { beside } from '../deployment.js';
import { hasConfigName } from '../files.js';
import type { Place } from '../instance.js';
import type { Node } from '../node.js';
import { isKustomization, kindOf, nameOf, nearest, objectsIn } from './objects.js';

// ConfigMaps and Secrets.

/** A value at `node`, or a `file` of the repository. */
interface Entry {
  name: string;
  node: Node;
  data?: unknown;
  file?: string;
  isBase64?: boolean;
  /** Its value is kept elsewhere, or encrypted. */
  isHidden?: boolean;
}

/** How a workload uses one. */
export interface Use {
  kind: 'ConfigMap' | 'Secret';
  name: string;
  /** The node that names it. */
  at: Node;
  /** What defines it, where that is known already. */
  objects?: Node[];
}

/** Notes that some entries cannot be listed. */
type Skip = (place: Place, reason: string) => void;

const HIDDEN = 'it is kept encrypted, or outside the repository';
const whatOf = ({ kind, name }: Use): string => `the ${kind} ${name}`.trim();

/** Takes each entry for a variable. */
export async function useAsVariables(config: Collector, use: Use, prefix = ''): Promise<void> {
  const skip: Skip = (place, reason) => config.skip(place, whatOf(use), reason, ['variable'], prefix);
  for (const { name, node, data } of await entriesFor(config, use, skip))
    config.variable(prefix + name, data, node.place);
}

/** Takes each entry for a file in the folder `target`, or the entry `only` for the file `target`. */
export async function useAsFiles(config: Collector, use: Use, target: string, only?: string): Promise<void> {
  const entries = await entriesFor(config, use, (place, reason) => {
    // Most mounted Secrets are certificates and passwords.
    if (use.kind === 'Secret') config.volume(place, target, reason);
    else config.skip(place, whatOf(use), reason, ['key']);
  });
  const named = entries.filter(({ name }) => name === only);
  const pathOf = ({ name }: Entry): string =>
    named.length > 0 && hasConfigName(target) ? target : posix.join(target, name);
  const files = (named.length > 0 ? named : entries).filter((entry) => hasConfigName(pathOf(entry)));
  const isIncidental = files.length > 1;
  for (const entry of files) {
    const { node, file, isBase64, isHidden } = entry;
    if (isHidden) config.volume(node.place, pathOf(entry), HIDDEN);
    else if (file) await config.mount(file, node.place, pathOf(entry), isIncidental);
    else await config.embedded(node, pathOf(entry), { isBase64, isIncidental });
  }
}

/** Takes one entry for values of a chart. */
export async function useAsValues(config: Collector, use: Use, key: string): Promise<void> {
  const skip: Skip = (place, reason) => config.skip(place, whatOf(use), reason, ['key']);
  for (const { name, node, file, isBase64, isHidden } of await entriesFor(config, use, skip)) {
    if (name !== key) continue;
    if (isHidden) skip(node.place, HIDDEN);
    else if (file) await config.valuesFile(file, node.place, posix.basename(file));
    else await config.embedded(node, VALUES.name, { isBase64 });
  }
}

async function entriesFor(config: Collector, use: Use, skip: Skip): Promise<Entry[]> {
  const objects = use.objects ?? (use.name ? makersOf(use, await config.deployment.having(use.name)) : []);
  if (objects.length === 0) skip(use.at.place, 'it is not among your files');
  const entries: Entry[] = [];
  for (const object of objects) entries.push(...(await entriesOf(object, config, skip)));
  return entries;
}

/** What makes it: the object itself, Kustomize's generator, or an operator's resource. */
function makersOf({ kind, name, at }: Use, documents: Node[]): Node[] {
  const generator = kind === 'Secret' ? 'secretGenerator' : 'configMapGenerator';
  const found = documents.flatMap(objectsIn).flatMap((object) => {
    if (isKustomization(object)) return object.get(generator).children.filter((each) => each.get('name').text === name);
    const made = object.get('spec', 'target', 'name').text ?? nameOf(object);
    return kindOf(object)?.endsWith(kind) && made === name ? object : [];
  });
  return nearest(found, at);
}

export async function entriesOf(object: Node, config: Collector, skip: Skip): Promise<Entry[]> {
  const spec = object.get('spec');
  const listed = (table: Node, more: Partial<Entry> = {}): Entry[] =>
    table.children.map((node) => ({ name: node.name, node, data: more.isBase64 ? undefined : node.data, ...more }));
  if (spec.exists) {
    const template = spec.get('target', 'template');
    const templated = listed(template.get('data'));
    if (templated.length > 0 && template.get('mergePolicy').text !== 'Merge') return templated;
    const named = spec
      .get('data')
      .items.map((node) => ({ name: node.get('secretKey').text ?? '', node, isHidden: true }));
    const sealed = listed(spec.get('encryptedData'), { isHidden: true, data: undefined });
    const entries = [...templated, ...named.filter(({ name }) => name), ...sealed];
    if (entries.length === 0 || spec.get('dataFrom').exists)
      skip(object.place, 'its keys are kept outside the repository');
    return entries;
  }
  const entries = [
    ...listed(object.get('data'), { isBase64: kindOf(object) === 'Secret' }),
    ...listed(object.get('stringData')),
    ...object.get('literals').children.map((node): Entry => {
      const [, name = '', data] = ASSIGNMENT.exec(node.text ?? '') ?? [];
      return { name, node, data };
    }),
    ...object.get('files').children.map((node): Entry => {
      const [first = '', path = first] = node.text?.split('=') ?? [];
      return { name: posix.basename(first), node, file: beside(node.file, path) };
    }),
  ];
  for (const item of object.either('envs', 'env').items) {
    const from = { ...item.place, what: `the env file ${item.text}`, holds: ['variable' as const] };
    await config.follow(beside(item.file, item.text ?? ''), from, (document) => entries.push(...listed(document)), env);
  }
  return entries;
}
