import { ANYTHING } from '../collector.js';
import { beside, type Deployment, orNone } from '../deployment.js';
import { parseEmbedded } from '../documents.js';
import type { Unread } from '../instance.js';
import type { Node } from '../node.js';
import { isKustomization, KUSTOMIZATION, kindOf, nameOf, objectsIn } from './objects.js';

/** What a kustomization builds from files of the repository. */
export interface Build {
  objects: Node[];
  /** The files of itself and of those that it includes, in the order in which they patch. */
  kustomizations: string[];
}

/** An object with the patches that one build lays over it, in their order. */
export interface Overlaid {
  layers: Node[];
  unread: Unread[];
}

const CHANGES_CONFIG = /\/(env|envFrom|args|command|values|valuesFrom|volumeMounts)(\/|$)/;

export async function buildOf(kustomization: Node, deployment: Deployment, seen = new Set<string>()): Promise<Build> {
  const build: Build = { objects: [], kustomizations: [] };
  for (const item of ['resources', 'bases', 'components'].flatMap((field) => kustomization.get(field).children)) {
    const path = beside(item.file, item.text ?? '');
    if (seen.has(path) || /:\/\/|^git@/.test(item.text ?? '')) continue;
    seen.add(path);
    const inside = (await deployment.files.list(path)).find((each) => KUSTOMIZATION.test(each));
    for (const document of await deployment.documents(inside ?? path).catch(orNone)) {
      const inner = inside ? await buildOf(document, deployment, seen) : undefined;
      build.objects.push(...(inner?.objects ?? objectsIn(document)));
      build.kustomizations.push(...(inner?.kustomizations ?? []));
    }
  }
  return { ...build, kustomizations: [...build.kustomizations, kustomization.file] };
}

/** The builds that no other includes. */
async function outermostBuilds(deployment: Deployment): Promise<Build[]> {
  const files = deployment.paths.filter((path) => KUSTOMIZATION.test(path));
  const documents = (await Promise.all(files.map((file) => deployment.documents(file).catch(orNone)))).flat();
  const builds = await Promise.all(documents.map((each) => buildOf(each, deployment)));
  const included = new Set(builds.flatMap(({ kustomizations }) => kustomizations.slice(0, -1)));
  return builds.filter(({ kustomizations }) => !included.has(kustomizations.at(-1) ?? ''));
}

async function allPatches(deployment: Deployment): Promise<{ item: Node; patch: Node }[]> {
  const fields = ['patchesStrategicMerge', 'patches', 'patchesJson6902'];
  const kustomizations = (await deployment.having('patches')).filter(isKustomization);
  const items = kustomizations.flatMap((each) => fields.flatMap((field) => each.get(field).children));
  const patches = items.map(async (item) => {
    const typed = item.isTable ? item.either('path', 'patch') : item;
    const isInline = typed.name === 'patch' || typed.text?.includes('\n');
    const documents = isInline
      ? parseEmbedded(typed, 'patch.yaml')
      : deployment.documents(beside(item.file, typed.text ?? ''));
    return (await documents.catch(orNone)).map((patch) => ({ item, patch }));
  });
  return (await Promise.all(patches)).flat();
}

/** An object as each build patches it, or as `only` does. It may be the base or a patch. With none, it stands alone. */
export async function overlaid(object: Node, deployment: Deployment, only?: Build): Promise<Overlaid[]> {
  const isAlike = (other: Node): boolean => kindOf(other) === kindOf(object) && nameOf(other) === nameOf(object);
  const patches = (await deployment.once(allPatches)).filter(({ item, patch }) => {
    const target = item.get('target');
    const [kind = kindOf(object), name = nameOf(object)] = [target.get('kind').text, target.get('name').text];
    if (target.either('labelSelector', 'annotationSelector').exists) return false;
    return target.exists ? kind === kindOf(object) && name === nameOf(object) : isAlike(patch);
  });
  const builds = patches.length === 0 ? [] : only ? [only] : await deployment.once(outermostBuilds);
  const found = builds.flatMap(({ objects, kustomizations }) => {
    const its = kustomizations.flatMap((file) => patches.filter(({ item }) => item.file === file));
    const layers = [...objects.filter(isAlike), ...its.map(({ patch }) => patch).filter(({ isTable }) => isTable)];
    const unread = its
      .filter(({ patch }) =>
        patch.children.some((step) => patch.isList && CHANGES_CONFIG.test(`${step.get('path').text}`)),
      )
      .map(({ item }) => ({ ...item.place, what: 'a JSON patch', reason: 'it is not applied', holds: ANYTHING }));
    return layers.some(({ file }) => file === object.file) ? { layers, unread } : [];
  });
  return found.length > 0 ? found : [{ layers: [object], unread: [] }];
}
