import { withoutExtension } from '../paths.js';
import type { GeneratorRules } from './rules.js';

export const antora: GeneratorRules = {
  configs: /antora\.yml$/,
  read: () => ({ folders: ['.'], excluded: ['/*.*', '/modules/*/*', '!/modules/*/pages/', '_*'] }),
  address: (path) => withoutExtension(path).replace(/^modules\/(?:ROOT\/|([^/]+\/))pages\//, '$1'),
};
