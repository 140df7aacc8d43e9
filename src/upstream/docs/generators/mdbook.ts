import { configData, stringOf, tableOf } from './config-data.js';
import type { GeneratorRules } from './rules.js';

export const mdbook: GeneratorRules = {
  configs: /book\.toml$/,
  async read(text, path) {
    return { folders: [stringOf(tableOf((await configData(text, path)).book).src) ?? 'src'] };
  },
};
