import { posix } from 'node:path';
import { env } from '../../formats/data/env.js';
import { ANYTHING, Collector } from '../collector.js';
import { type Word, wordsAt } from '../commands.js';
import { beside, type Deployment, orNone, reasonOf } from '../deployment.js';
import { NOT_THERE } from '../files.js';
import type { Instance, Pin, Unread, Workload } from '../instance.js';
import type { Node } from '../node.js';
import { imagePinAt } from '../pins.js';
import type { DocumentFormat } from './formats.js';

const COMPOSE_FILE = /^(?:docker-|podman-)?compose([.-][\w.-]+?)?\.ya?ml(?:\.j2)?$/i;
const TOP_LEVEL = /^(version|name|services|networks|volumes|configs|secrets|models|include|x-.*)$/;
const SERVICE_KEYS = ['image', 'build', 'extends', 'environment', 'env_file', 'command'];
const VARIABLE = /\$(?:\$|(\w+)|\{(\w+)(?:(:?)([-?+])((?:[^{}]|\{[^{}]*\})*))?\})/g;

/** The entries of the project's `.env`, by name. */
type Variables = Map<string, Node>;

export const compose: DocumentFormat = {
  name: 'Compose',
  takes(document) {
    const services = document.get('services').children;
    if (COMPOSE_FILE.test(posix.basename(document.file))) return document.either('services', 'include').exists;
    const isService = (service: Node): boolean => service.either(...SERVICE_KEYS).exists;
    return document.children.every(({ name }) => TOP_LEVEL.test(name)) && services.some(isService);
  },
  workloads: (document, deployment) => projectOf(document, deployment, [document.file]),
};

async function projectOf(
  document: Node,
  deployment: Deployment,
  seen: string[],
  outer?: Variables,
): Promise<Workload[]> {
  const stack = await stackOf(document, deployment);
  const dotEnv = await deployment.documents(beside(document.file, '.env'), env).catch(orNone);
  const variables: Variables = new Map([
    ...(dotEnv[0]?.children ?? []).map((node) => [node.name, node] as const),
    ...(outer ?? []),
  ]);
  const own = document.get('services').children.map(async ({ name }): Promise<Workload> => {
    const unread: Unread[] = [];
    const services = stack.map((each) => each.get('services', name)).filter(({ isTable }) => isTable);
    const layers = (await Promise.all(services.map((each) => extended(each, deployment, unread)))).flat();
    const pin = pinOf(merged(layers, 'image').at(-1), variables);
    const instances = async (): Promise<Instance[]> => {
      const config = new Collector(deployment);
      config.unread.push(...unread);
      await gather(config, layers, variables);
      const instance = config.instance('container', name, (layers.at(-1) ?? document).place, pin);
      return [{ ...instance, isInit: isWaitedFor(name, stack) }];
    };
    return { pin, instances };
  });
  // In a repository, each included file is found by itself.
  const included = (deployment.named.length > 0 ? document.get('include').items : [])
    .flatMap((item) => (item.isTable ? item.get('path').items : item))
    .map(async (item): Promise<Workload[]> => {
      const path = beside(document.file, filled(item.text ?? '', variables));
      if (seen.includes(path)) return [];
      try {
        const inner = (await deployment.documents(path)).map((each) =>
          projectOf(each, deployment, [...seen, path], variables),
        );
        return (await Promise.all(inner)).flat();
      } catch (error) {
        const unread = [{ ...item.place, what: `the included ${item.text}`, reason: reasonOf(error), holds: ANYTHING }];
        return [{ instances: async () => [{ kind: 'files', name: '', ...item.place, keys: [], unread }] }];
      }
    });
  return [...(await Promise.all(own)), ...(await Promise.all(included)).flat()];
}

/** Whether another service starts only once this one has run to its end. */
function isWaitedFor(name: string, stack: Node[]): boolean {
  const services = stack.flatMap((document) => document.get('services').children);
  return services.some((each) => each.get('depends_on', name, 'condition').text === 'service_completed_successfully');
}

/** The files that Compose would merge with this one, in their order. */
async function stackOf(document: Node, deployment: Deployment): Promise<Node[]> {
  const read = async (paths: string[]): Promise<Node[]> =>
    (await Promise.all(paths.map((path) => deployment.documents(path).catch(orNone)))).flat().filter(compose.takes);
  const folder = posix.dirname(document.file);
  const suffixOf = (path: string): string | undefined => COMPOSE_FILE.exec(posix.basename(path))?.[1];
  const isOverlay = (each: Node): boolean =>
    suffixOf(each.file) !== undefined ||
    each.get('services').children.some((service) => !service.either('image', 'build', 'extends').exists);
  const named = await read(deployment.named.filter((path) => posix.dirname(path) === folder));
  if (named.includes(document) && named.length > 1 && named.slice(1).every(isOverlay)) return named;
  if (!COMPOSE_FILE.test(posix.basename(document.file))) return [document];
  const others = (await deployment.files.list(folder)).filter((path) => COMPOSE_FILE.test(posix.basename(path)));
  return suffixOf(document.file) === undefined
    ? [document, ...(await read(others.filter((path) => suffixOf(path) === '.override')))]
    : [...(await read(others.filter((path) => suffixOf(path) === undefined).slice(0, 1))), document];
}

/** A service, after those that it extends. */
async function extended(service: Node, deployment: Deployment, unread: Unread[], seen: string[] = []): Promise<Node[]> {
  const base = service.get('extends');
  const id = `${service.file}\0${service.name}`;
  if (!base.exists || seen.includes(id)) return [service];
  const [name = '', typed] = [base.text ?? base.get('service').text, base.get('file').text];
  const documents = await deployment.documents(typed ? beside(service.file, typed) : service.file).catch(reasonOf);
  const found = typeof documents === 'string' ? undefined : documents[0]?.get('services', name);
  if (found?.isTable) return [...(await extended(found, deployment, unread, [...seen, id])), service];
  const what = `the extended service ${name}${typed ? ` of ${typed}` : ''}`;
  unread.push({ ...base.place, what, reason: typeof documents === 'string' ? documents : NOT_THERE, holds: ANYTHING });
  return [service];
}

/** A field in each layer that has it, from the last that resets or overrides it. */
function merged(layers: Node[], field: string): Node[] {
  const nodes = layers.map((layer) => layer.get(field)).filter(({ exists }) => exists);
  const start = nodes.findLastIndex(({ tag }) => tag === '!reset' || tag === '!override');
  return nodes.slice(Math.max(start, 0)).filter(({ tag }) => tag !== '!reset');
}

/** A variable that `.env` lacks takes its default. With none it stays, since the shell may have it. */
function filled(text: string, variables: Variables): string {
  return text.replace(VARIABLE, (all, bare?: string, braced?: string, colon?: string, sign?: string, other = '') => {
    if (all === '$$') return '$';
    const value = variables.get(bare ?? braced ?? '')?.text;
    const isSet = value !== undefined && !(colon && value === '');
    if (sign === '+') return isSet ? filled(other, variables) : '';
    return isSet ? value : sign === '-' ? filled(other, variables) : all;
  });
}

function pinOf(image: Node | undefined, variables: Variables): Pin | undefined {
  if (!image?.text) return undefined;
  const pin = imagePinAt(filled(image.text, variables), image);
  const used = [...image.text.matchAll(VARIABLE)].flatMap(
    ([, bare, braced]) => variables.get(bare ?? braced ?? '') ?? [],
  );
  const holder = used.findLast(({ text }) => pin && text?.includes(pin.version));
  return pin && holder ? { ...pin, ...holder.place, repo: imagePinAt(pin.name, holder)?.repo ?? pin.repo } : pin;
}

async function gather(config: Collector, layers: Node[], variables: Variables): Promise<void> {
  const pathAt = (node: Node, typed = node.text ?? ''): string => beside(node.file, filled(typed, variables));
  const items = (field: string): Node[] => merged(layers, field).flatMap((node) => node.items);
  for (const layer of layers) config.noteTemplate(layer);
  for (const item of items('env_file')) {
    const path = item.isTable ? item.get('path') : item;
    await config.envFile(pathAt(path), path.place, path.text ?? '');
  }
  for (const node of merged(layers, 'environment')) {
    config.variables(node, (variable, data) =>
      typeof data === 'string' ? filled(data, variables) : (variables.get(variable)?.text ?? data),
    );
  }
  const words = (field: string): Word[] =>
    wordsAt(merged(layers, field).at(-1)).map(({ text, place }) => ({ text: filled(text, variables), place }));
  await config.start({ entrypoint: words('entrypoint'), command: words('command') });

  for (const item of items('volumes')) {
    const [source = '', target = source] = item.isTable
      ? [item.get('source').text, item.get('target').text]
      : (item.text?.match(/(\$\{[^}]*\}|[^:])+/g) ?? []);
    if (/^[./]/.test(filled(source, variables))) await config.mount(pathAt(item, source), item.place, target);
    else config.volume(item.place, target);
  }
  for (const item of items('configs')) {
    const source = item.text ?? item.get('source').text ?? '';
    const target = item.get('target').text ?? `/${source}`;
    const found = layers.map((layer) => layer.parent?.parent?.get('configs', source)).findLast((each) => each?.exists);
    if (found?.get('content').text) await config.embedded(found.get('content'), target);
    else if (found?.get('file').text) await config.mount(pathAt(found.get('file')), item.place, target);
    else config.volume(item.place, target);
  }
}
