import type { DataFormat } from './format.js';

export const yaml: DataFormat = {
  name: 'YAML',
  paths: /\.ya?ml$/i,
  parse: async (text, options) => (await import('./yaml-documents.js')).yamlDocuments(text, options),
};
