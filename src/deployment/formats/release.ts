import { Collector, VALUES } from '../collector.js';
import { beside, type Deployment } from '../deployment.js';
import type { Instance, Pin, Place, Workload } from '../instance.js';
import { Value } from '../instance.js';
import type { Node } from '../node.js';

export type Gather = (config: Collector) => Promise<void>;

/** A release of a chart. Each of the `variants` gathers the values of one instance. */
export function release(
  name: string,
  place: Place,
  pin: Pin | undefined,
  deployment: Deployment,
  ...variants: Gather[]
): Workload {
  const instanceOf = async (gather: Gather): Promise<Instance> => {
    const config = new Collector(deployment);
    await gather(config);
    return config.instance('release', name, place, pin);
  };
  return { pin, instances: () => Promise.all(variants.map(instanceOf)) };
}

/** Adds the file of values that a node names, or the values that it holds. */
export function addValues(config: Collector, node: Node, path = beside(node.file, node.text ?? '')): Promise<void> {
  return node.text ? config.valuesFile(path, node.place, node.text) : config.tree(node, VALUES);
}

/** Adds a value as Helm's `--set` names it: `a.b[0].c\.d`. */
export function addSetValue(config: Collector, typed: string | undefined, data: unknown, place: Place): void {
  const names = typed?.match(/\[\d+\]|(\\\.|[^.[])+/g) ?? [];
  const path = names.map((name) => (name.startsWith('[') ? Number(name.slice(1, -1)) : name.replaceAll('\\.', '.')));
  // Helm gives a text its type, and the schema of values has the last word.
  const value = new Value(/^(true|false|null|0|[1-9]\d*)$/.test(String(data)) ? JSON.parse(String(data)) : data);
  if (path.length > 0) config.add({ kind: 'key', name: path.join('.'), path, value, part: VALUES, ...place });
}
