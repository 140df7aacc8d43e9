import type { Deployment } from '../deployment.js';
import type { Workload } from '../instance.js';
import type { Node } from '../node.js';
import { argo } from './argo.js';
import { chart } from './chart.js';
import { compose } from './compose.js';
import { kubernetes, values } from './containers.js';
import { dockerfile } from './dockerfile.js';
import { flux } from './flux.js';
import { helmfile } from './helmfile.js';
import { kustomize } from './kustomize.js';
import { script, unit } from './script.js';

/** A kind of YAML document that says what is to run. */
export interface DocumentFormat {
  name: string;
  takes(document: Node): boolean;
  workloads(document: Node, deployment: Deployment): Promise<Workload[]>;
}

/** A kind of file with a syntax of its own. */
export interface TextFormat {
  name: string;
  takes(path: string, text: string): boolean;
  workloads(path: string, text: string, deployment: Deployment): Promise<Workload[]>;
}

export const TEXT_FORMATS: TextFormat[] = [dockerfile, unit, script];

/** One document may be of several: a release is a Kubernetes object too, whose values can hold containers. */
export const DOCUMENT_FORMATS: DocumentFormat[] = [compose, kustomize, helmfile, chart, flux, argo, kubernetes];

/** What a document says is to run. One of no known format may be a chart's values. */
export async function workloadsIn(document: Node, deployment: Deployment): Promise<Workload[]> {
  const formats = DOCUMENT_FORMATS.filter((format) => format.takes(document));
  if (formats.length === 0 && values.takes(document)) formats.push(values);
  return (await Promise.all(formats.map((format) => format.workloads(document, deployment)))).flat();
}
