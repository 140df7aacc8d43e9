import { Collector } from '../collector.js';
import { wordsAt } from '../commands.js';
import type { Deployment } from '../deployment.js';
import type { Instance, Pin, Workload } from '../instance.js';
import { lastIn, type Node } from '../node.js';
import { imagePinAt, renovateComment } from '../pins.js';
import { type Use, useAsFiles, useAsVariables } from './data.js';
import type { DocumentFormat } from './formats.js';
import { isManifest, kindOf, nameOf, objectsIn } from './objects.js';
import { type Build, overlaid } from './overlays.js';

const CONTAINERS = /containers$|^sidecars$/i;
const IMAGE_KEY = /^image(Name)?$|[a-z]Image$/;
/** These describe other objects, or hold files. */
const NO_WORKLOAD = /^(CustomResourceDefinition|ConfigMap|Secret|.*Policy)$/;

/** The containers of any Kubernetes object, among them those in a release's values and in an operator's resource. */
export const kubernetes: DocumentFormat = {
  name: 'Kubernetes',
  takes: isManifest,
  workloads: async (document, deployment) =>
    objectsIn(document)
      .filter((object) => !NO_WORKLOAD.test(kindOf(object) ?? ''))
      .flatMap((object) => containersIn(object, deployment)),
};

/** The images in a file of values. */
export const values: DocumentFormat = {
  name: 'values',
  takes: (document) =>
    !isManifest(document) && (/values/i.test(document.file) || /^\s+tag: /m.test(document.source.text)),
  workloads: async (document, deployment) => containersIn(document, deployment),
};

/** Each table at or below `top` that names an image, or stands among containers. */
export function containersIn(top: Node, deployment: Deployment, build?: Build): Workload[] {
  const found: Workload[] = [];
  const visit = (node: Node): void => {
    const { children } = node;
    const images = children.filter(({ name }) => IMAGE_KEY.test(name)).flatMap((image) => pinAt(image, node) ?? []);
    const pins = images.length === 0 && node.isTable && CONTAINERS.test(node.parent?.name ?? '') ? [undefined] : images;
    for (const pin of pins) found.push({ pin, instances: () => instancesOf(top, node, pin, deployment, build) });
    for (const child of children) if (typeof child.data === 'object') visit(child);
  };
  visit(top);
  return found;
}

function pinAt(image: Node, holder: Node): Pin | undefined {
  const tag = image.isTable ? image.either('tag', 'version') : holder.either(`${image.name}Tag`, 'tag', 'version');
  if (!image.isTable) {
    const isWhole = /[:@][^/]*$/.test(image.text ?? '') || !tag.text;
    // Other things are called an image too, such as a logo.
    if (isWhole && !/[:@]/.test(image.text ?? '') && !CONTAINERS.test(holder.parent?.name ?? '')) return undefined;
    return isWhole ? imagePinAt(image.text, image) : imagePinAt(`${image.text}:${tag.text}`, tag);
  }
  const comment = tag.text ? renovateComment(tag.source.text, tag.ownLine) : {};
  const own = [image.get('registry').text, image.either('repository', 'name', 'repo').text];
  const name = own[1] ? own.filter(Boolean).join('/') : (comment.docker ?? comment.depName);
  const digest = image.get('digest').text;
  const suffix = digest && !tag.text?.includes('@') ? `@${digest}` : '';
  return name && tag.text ? imagePinAt(`${name}:${tag.text}${suffix}`, tag) : undefined;
}

async function instancesOf(
  top: Node,
  container: Node,
  pin: Pin | undefined,
  deployment: Deployment,
  build?: Build,
): Promise<Instance[]> {
  const name =
    container.get('name').text ?? (/^(\d*|spec|values)$/.test(container.name) ? nameOf(top) : container.name);
  const list = container.parent?.name ?? '';
  const isListed = container.parent?.isList === true;
  const path = container.path.slice(top.path.length, isListed ? -1 : undefined);
  const variants = isManifest(top) ? await overlaid(top, deployment, build) : [{ layers: [top], unread: [] }];
  const instances = variants.map(async ({ layers, unread }) => {
    const inLayers = layers.flatMap((layer) => {
      const at = layer.get(...path);
      if (layer.file === top.file && layer.ownLine === top.ownLine) return container;
      return isListed ? at.children.filter((each) => each.get('name').text === name) : at.isTable ? at : [];
    });
    const config = new Collector(deployment);
    config.noteTemplate(top);
    for (const layer of inLayers) await collect(config, layer, nameOf(top));
    const [entrypoint, command] = [wordsAt(lastIn(inLayers, 'command')), wordsAt(lastIn(inLayers, 'args'))];
    await config.start({ entrypoint, command }, wordsAt(container.get('extraArgs')));
    if (!CONTAINERS.test(list) && (isManifest(top) || deployment.named.length === 0))
      config.skip(container.place, 'the rest of its config', 'a chart or an operator writes it');
    config.unread.push(...unread);
    // An init container that is always restarted runs beside the others.
    const isInit = /initContainers$/i.test(list) && container.get('restartPolicy').text !== 'Always';
    return { ...config.instance('container', name, (inLayers.at(-1) ?? container).place, pin), isInit };
  });
  return Promise.all(instances);
}

/** The variables and the mounted files of a container. */
async function collect(config: Collector, container: Node, release: string): Promise<void> {
  const above = (field: string): Node => {
    let node: Node | undefined = container;
    while (node && !node.get(field).exists) node = node.parent;
    return (node ?? container).get(field);
  };
  /** A generic chart makes the objects under `configMaps` and `secrets`, and calls each by its identifier. */
  const use = (field: string, at: Node): Use => {
    const kind = field.startsWith('secret') ? 'Secret' : 'ConfigMap';
    const typed = at.text ?? at.either('identifier', 'name', 'secretName').text ?? '';
    const name = typed.replace(/\{\{-? *\.Release\.Name *-?\}\}|\$TEMPLATE/g, release);
    const made = above(kind === 'Secret' ? 'secrets' : 'configMaps');
    const own = made.children.filter(
      (each) => made.isTable && [each.name, `${release}-${each.name}`, release].includes(name),
    );
    return { kind, at, name, objects: own.length > 0 ? own : undefined };
  };
  for (const holder of [above('defaultContainerOptions'), container]) {
    for (const item of holder.either('envFrom', 'extraEnvFrom').items) {
      const named = item.either('configMapRef', 'configMap', 'config', 'secretRef', 'secret');
      await useAsVariables(config, use(named.name, named), item.get('prefix').text);
    }
    for (const field of ['env', 'environment', 'extraEnv', 'extraEnvVars']) config.variables(holder.get(field));
  }

  for (const mount of container.get('volumeMounts').children) {
    const target = mount.get('mountPath').text ?? '';
    const volume = above('volumes').children.find((each) => each.get('name').text === mount.get('name').text);
    const sources = volume ? [volume, ...volume.get('projected', 'sources').children] : [];
    const named = sources.map((each) => each.either('configMap', 'secret')).filter(({ exists }) => exists);
    for (const each of named) {
      const subPath = mount.get('subPath').text;
      const item = each.get('items').children.find((one) => one.get('path').text === subPath);
      await useAsFiles(config, use(each.name, each), target, item?.get('key').text ?? subPath);
    }
    if (named.length === 0) config.volume(mount.place, target);
  }

  // A generic chart lists each volume once, with the containers that mount it.
  for (const volume of above('persistence').children) {
    if (!volume.isTable || volume.get('enabled').data === false) continue;
    const advanced = volume.get('advancedMounts');
    const listed = [
      ...volume.get('globalMounts').children,
      ...advanced.get(container.parent?.parent?.name ?? '', container.name).children,
    ];
    const type = volume.get('type').text ?? '';
    for (const mount of advanced.exists || listed.length > 0 ? listed : [volume]) {
      const target = mount.either('path', 'mountPath').text ?? `/${volume.name}`;
      if (!/^(configMap|secret)$/.test(type)) config.volume(mount.place, target);
      else await useAsFiles(config, use(type, volume), target, mount.get('subPath').text);
    }
  }
}
