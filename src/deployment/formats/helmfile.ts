import type { Collector } from '../collector.js';
import { chartPin } from '../pins.js';
import { containersIn } from './containers.js';
import type { DocumentFormat } from './formats.js';
import { addSetValue, addValues, release } from './release.js';

export const helmfile: DocumentFormat = {
  name: 'helmfile',
  takes: (document) => document.get('releases').children.some((each) => each.get('chart').exists),
  async workloads(document, deployment) {
    const lists = [...(await deployment.documents(document.file)), ...(await deployment.having('repositories:'))];
    const repositories = lists.flatMap((each) => each.get('repositories').children);
    return document.get('releases').children.flatMap((item) => {
      const typed = item.get('chart').text ?? '';
      const [, alias, chart = typed] = /^([\w-]+)\/([\w./-]+)$/.exec(typed) ?? [];
      const repository = alias ? repositories.find((each) => each.get('name').text === alias) : undefined;
      const url = repository?.get('url').text;
      const registry = repository?.get('oci').data === true ? `oci://${url?.replace('oci://', '')}` : url;
      const values = ['values', 'secrets'].flatMap((field) => item.get(field).children);
      const gather = async (config: Collector): Promise<void> => {
        for (const each of values) await addValues(config, each);
        for (const each of item.get('set').children)
          addSetValue(config, each.get('name').text, each.get('value').data, each.place);
      };
      const pin = chartPin(chart, registry, item.get('version'));
      const own = release(item.get('name').text ?? chart, item.place, pin, deployment, gather);
      return [own, ...values.flatMap((each) => containersIn(each, deployment))];
    });
  },
};
