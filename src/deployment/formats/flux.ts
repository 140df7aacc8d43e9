import { type Collector, VALUES } from '../collector.js';
import type { Deployment } from '../deployment.js';
import type { Pin } from '../instance.js';
import { lastIn, type Node } from '../node.js';
import { chartPin, gitChartPin } from '../pins.js';
import { useAsValues } from './data.js';
import type { DocumentFormat } from './formats.js';
import { findObject, kindOf, nameOf } from './objects.js';
import { type Overlaid, overlaid } from './overlays.js';
import { addSetValue, release } from './release.js';

export const flux: DocumentFormat = {
  name: 'Flux',
  takes: (document) => kindOf(document) === 'HelmRelease' || isChartSource(document),
  async workloads(object, deployment) {
    // It is a pin whether or not a release is found that uses it.
    if (kindOf(object) === 'OCIRepository') return [{ pin: ociPin(object), instances: async () => [] }];
    const workloads = (await overlaid(object, deployment)).map(async (variant) => {
      const pin = await pinOf(variant.layers, deployment);
      const last = variant.layers.at(-1) ?? object;
      const { place } = last.get('spec', 'values').exists ? last.get('spec', 'values') : last;
      return release(nameOf(object), place, pin, deployment, (config) => gather(config, variant));
    });
    return Promise.all(workloads);
  },
};

/** An OCIRepository may hold plain manifests too. */
function isChartSource(object: Node): boolean {
  const spec = object.get('spec');
  const said = `${spec.get('url').text} ${spec.get('layerSelector', 'mediaType').text}`;
  return kindOf(object) === 'OCIRepository' && /helm|chart/i.test(said);
}

function ociPin(source: Node): Pin | undefined {
  const ref = source.get('spec', 'ref');
  const pin = chartPin(source.get('spec', 'url').text, undefined, ref.either('tag', 'semver'));
  return pin && { ...pin, digest: pin.digest ?? ref.get('digest').text };
}

async function pinOf(layers: Node[], deployment: Deployment): Promise<Pin | undefined> {
  const find = async (ref?: Node): Promise<Node | undefined> =>
    ref && (await findObject(deployment, ref.get('kind').text ?? 'HelmRepository', ref.get('name').text ?? '', ref))[0];
  const referred = await find(lastIn(layers, 'spec', 'chartRef'));
  if (referred && kindOf(referred) === 'OCIRepository') return ociPin(referred);
  const own = (name: string): Node | undefined =>
    referred?.get('spec', name) ?? lastIn(layers, 'spec', 'chart', 'spec', name);
  const [chart, version, source] = [own('chart')?.text, own('version'), await find(own('sourceRef'))];
  const url = source?.get('spec', 'url').text;
  if (source && kindOf(source) === 'GitRepository') return gitChartPin(url, chart, source.get('spec', 'ref', 'tag'));
  return version && chartPin(chart, url, version);
}

async function gather(config: Collector, { layers, unread }: Overlaid): Promise<void> {
  config.unread.push(...unread);
  for (const item of lastIn(layers, 'spec', 'valuesFrom')?.children ?? []) {
    const [kind, target] = [kindOf(item) === 'Secret' ? 'Secret' : 'ConfigMap', item.get('targetPath')] as const;
    if (target.text) addSetValue(config, target.text, undefined, target.place);
    else
      await useAsValues(
        config,
        { kind, at: item.get('name'), name: item.get('name').text ?? '' },
        item.get('valuesKey').text ?? 'values.yaml',
      );
  }
  for (const layer of layers) await config.tree(layer.get('spec', 'values'), VALUES);
}
