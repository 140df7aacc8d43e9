import { Collector } from '../collector.js';
import type { Deployment } from '../deployment.js';
import { instancesOf, type Workload } from '../instance.js';
import type { Node } from '../node.js';
import { chartPin, imagePinAt } from '../pins.js';
import { containersIn } from './containers.js';
import type { DocumentFormat } from './formats.js';
import { isKustomization } from './objects.js';
import { buildOf } from './overlays.js';
import { addValues, release } from './release.js';

export const kustomize: DocumentFormat = {
  name: 'Kustomize',
  takes: isKustomization,
  async workloads(document, deployment) {
    const charts = document.get('helmCharts').children.flatMap((chart) => {
      const name = chart.get('name').text;
      const pin = chartPin(name, chart.get('repo').text, chart.get('version'));
      const gather = async (config: Collector): Promise<void> => {
        for (const field of ['valuesFile', 'valuesInline', 'additionalValuesFiles']) {
          for (const item of chart.get(field).items) await addValues(config, item);
        }
      };
      const own = release(chart.get('releaseName').text ?? name ?? '', chart.place, pin, deployment, gather);
      return [own, ...containersIn(chart.get('valuesInline'), deployment)];
    });
    // In a repository, each resource is found by itself.
    const resources = deployment.named.length > 0 ? await containersOf(document, deployment) : [];
    const images = document.get('images').children.flatMap((image) => replaced(image, document, deployment));
    return [...charts, ...images, ...resources];
  },
};

async function containersOf(kustomization: Node, deployment: Deployment): Promise<Workload[]> {
  const build = await buildOf(kustomization, deployment);
  return build.objects.flatMap((object) => containersIn(object, deployment, build));
}

/** An entry of `images` pins each container of the resources that runs that image. */
function replaced(image: Node, kustomization: Node, deployment: Deployment): Workload[] {
  const [name, tag, digest] = [image.get('name').text, image.get('newTag'), image.get('digest')];
  const reference = `${image.get('newName').text ?? name}${tag.text ? `:${tag.text}` : ''}${digest.text ? `@${digest.text}` : ''}`;
  const pin = tag.text || digest.text ? imagePinAt(reference, tag.text ? tag : digest) : undefined;
  const instances: Workload['instances'] = async () => {
    const containers = await containersOf(kustomization, deployment);
    const found = await instancesOf(containers.filter((each) => each.pin?.name === name));
    if (found.length > 0) return found.map((instance) => ({ ...instance, pin }));
    const config = new Collector(deployment);
    config.skip(image.place, 'the container that runs it', 'it is not among your files');
    return [config.instance('container', name ?? '', image.place, pin)];
  };
  return pin ? [{ pin, instances }] : [];
}
