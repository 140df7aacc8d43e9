import { posix } from 'node:path';
import { chartPin } from '../pins.js';
import type { DocumentFormat } from './formats.js';
import { type Gather, release } from './release.js';

/** The dependencies of a chart of the user's own. Each has the table of the chart's values that bears its name. */
export const chart: DocumentFormat = {
  name: 'Chart.yaml',
  takes: (document) => /(^|\/)(Chart|requirements)\.yaml$/.test(document.file),
  async workloads(document, deployment) {
    const beside = await deployment.files.list(posix.dirname(document.file));
    const files = beside.filter((path) => /values[^/]*\.ya?ml$/.test(posix.basename(path)));
    const base = files.filter((path) => posix.basename(path) === 'values.yaml');
    // Each further file is for one environment, unless the user has named those that they use.
    const further = files.filter((path) => !base.includes(path));
    const chosen = further.filter((path) => deployment.named.includes(path));
    const stacks =
      deployment.named.length > 0 || further.length === 0
        ? [[...base, ...chosen]]
        : further.map((path) => [...base, path]);

    return document.get('dependencies').children.map((item) => {
      const name = item.either('alias', 'name').text ?? '';
      const variants = stacks.map(
        (paths): Gather =>
          async (config) => {
            for (const path of paths) await config.valuesFile(path, item.place, posix.basename(path), name);
          },
      );
      const pin = chartPin(item.get('name').text, item.get('repository').text, item.get('version'));
      return release(name, item.place, pin, deployment, ...variants);
    });
  },
};
