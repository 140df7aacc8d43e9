import { configData, stringOf, tableOf } from './config-data.js';
import type { GeneratorRules } from './rules.js';

/** Zensical builds the same sources, with the same keys under `[project]`. */
export const mkdocs: GeneratorRules = {
  configs: /(mkdocs([.-][\w.-]+)?\.ya?ml|zensical\.toml)$/,
  async read(text, path) {
    const data = await configData(text, path);
    const { docs_dir, exclude_docs, draft_docs } = { ...data, ...tableOf(data.project) };
    return {
      folders: [stringOf(docs_dir) ?? 'docs'],
      excluded: ['/templates/', ...[exclude_docs, draft_docs].flatMap((lines) => stringOf(lines)?.split('\n') ?? [])],
    };
  },
};
