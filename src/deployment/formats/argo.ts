import { posix } from 'node:path';
import { type Collector, VALUES } from '../collector.js';
import { type Deployment, orNone } from '../deployment.js';
import { parseEmbedded } from '../documents.js';
import type { Node } from '../node.js';
import { chartPin, gitChartPin } from '../pins.js';
import { containersIn } from './containers.js';
import type { DocumentFormat } from './formats.js';
import { kindOf, nameOf } from './objects.js';
import { addSetValue, addValues, release } from './release.js';

export const argo: DocumentFormat = {
  name: 'Argo CD',
  takes: (document) => /^Application(Set)?$/.test(kindOf(document) ?? ''),
  async workloads(object, deployment) {
    const spec = kindOf(object) === 'Application' ? object.get('spec') : object.get('spec', 'template', 'spec');
    const charts = spec
      .either('sources', 'source')
      .items.filter(
        (source) => source.either('chart', 'helm').exists || source.get('repoURL').text?.startsWith('oci:'),
      );
    const workloads = charts.map(async (source) => {
      const [url = '', chart, folder] = ['repoURL', 'chart', 'path'].map((field) => source.get(field).text);
      const version = source.get('targetRevision');
      // Argo CD takes a registry with no scheme for OCI.
      const registry = url.includes('://') ? url : `oci://${url}`;
      const isPackage = chart || url.startsWith('oci:');
      const pin = isPackage ? chartPin(chart ?? url, registry, version) : gitChartPin(url, folder, version);
      const helm = source.get('helm');
      const inline = helm.get('values').text ? await parseEmbedded(helm.get('values'), VALUES.name).catch(orNone) : [];
      const name = helm.get('releaseName').text ?? nameOf(object);
      const own = release(name, source.place, pin, deployment, (config) => gather(config, source));
      return [own, ...inline.flatMap((values) => containersIn(values, deployment))];
    });
    return (await Promise.all(workloads)).flat();
  },
};

async function gather(config: Collector, source: Node): Promise<void> {
  const helm = source.get('helm');
  for (const item of helm.get('valueFiles').children) {
    const [, ref, path = ''] = /^(\$\w+\/)?(.*)/.exec(item.text ?? '') ?? [];
    // Without a `$ref`, the file is the chart's own. Either path starts at the top of a repository.
    const fromTop = ref ? path : posix.join(source.get('path').text ?? '', path);
    if (ref || !source.get('chart').exists)
      await addValues(config, item, await locate(fromTop, item.file, config.deployment));
  }
  const inline = helm.either('valuesObject', 'values');
  if (inline.text) await config.embedded(inline, VALUES.name);
  else await config.tree(inline, VALUES);
  for (const item of ['parameters', 'fileParameters'].flatMap((field) => helm.get(field).children)) {
    addSetValue(config, item.get('name').text, item.get('value').data, item.place);
  }
}

/** The top of the repository is the nearest folder above the file that has this path. */
async function locate(path: string, file: string, deployment: Deployment): Promise<string> {
  const folders = posix.dirname(file).split('/');
  for (let up = 0; up <= folders.length; up += 1) {
    const candidate = posix.join(posix.dirname(file), '../'.repeat(up), path);
    if ((await deployment.files.list(posix.dirname(candidate))).includes(candidate)) return candidate;
  }
  return path;
}
