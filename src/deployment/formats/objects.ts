import { posix } from 'node:path';
import type { Deployment } from '../deployment.js';
import type { Node } from '../node.js';

export const KUSTOMIZATION = /(^|\/)kustomization\.ya?ml$/i;

/** Whether it is a Kubernetes object. A program's own config may have `apiVersion` and `kind` too, but no name. */
export function isManifest(document: Node): boolean {
  return ['apiVersion', 'kind'].every((key) => document.get(key).exists) && document.either('metadata', 'items').exists;
}

export function isKustomization(document: Node): boolean {
  return KUSTOMIZATION.test(document.file) || /^kustomize\.config\./.test(`${document.get('apiVersion').text}`);
}

export function kindOf(object: Node): string | undefined {
  return object.get('kind').text;
}

export function nameOf(object: Node): string {
  return object.get('metadata', 'name').text ?? '';
}

/** The objects of a document, which may be a List. */
export function objectsIn(document: Node): Node[] {
  return kindOf(document)?.endsWith('List') ? document.get('items').children : [document];
}

/** Of several objects with one name, those are meant whose files lie nearest to `from`. */
export function nearest(objects: Node[], from: Node): Node[] {
  const own = posix.dirname(from.file).split('/');
  const distance = ({ file }: Node): number => {
    const folders = posix.dirname(file).split('/');
    const differs = own.findIndex((name, index) => name !== folders[index]);
    return file === from.file ? -1 : differs < 0 ? Number(folders.length > own.length) : 1 + own.length - differs;
  };
  const least = Math.min(...objects.map(distance));
  return objects.filter((object) => distance(object) === least);
}

export async function findObject(deployment: Deployment, kind: string, name: string, from: Node): Promise<Node[]> {
  const isIt = (object: Node): boolean => kindOf(object) === kind && nameOf(object) === name;
  return nearest((await deployment.having(kind, name)).flatMap(objectsIn).filter(isIt), from);
}
