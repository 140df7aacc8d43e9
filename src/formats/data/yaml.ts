import { lineFinder } from '../lines.js';
import { type DataFormat, entriesAt } from './format.js';

export const yaml: DataFormat = {
  name: 'YAML',
  paths: /\.ya?ml$/i,
  async find(text, key) {
    const { parseAllDocuments, isNode } = await import('../../base/yaml.js');
    const lineOf = lineFinder(text);
    // The failsafe schema keeps each scalar as typed.
    return parseAllDocuments(text, { schema: 'failsafe', merge: true, logLevel: 'silent' }).flatMap((document) => {
      if (document.errors[0]) throw document.errors[0];
      return entriesAt(document.toJS(), key).map((entry) => {
        // A key that was merged in, or is behind an alias, is cited by the nearest one around it.
        const node = entry.path
          .map((_, depth) => document.getIn(entry.path.slice(0, depth + 1), true))
          .findLast(isNode);
        return { ...entry, line: node?.range ? lineOf(node.range[0]) : undefined };
      });
    });
  },
};
