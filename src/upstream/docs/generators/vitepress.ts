import { literalsIn } from './config-data.js';
import type { GeneratorRules } from './rules.js';

export const vitepress: GeneratorRules = {
  configs: /\.vitepress\/config(\/index)?\.[cm]?[jt]s$/,
  read: (text) => ({
    folders: [literalsIn(/^[^/\n]*\bsrcDir\s*:(.*)/m.exec(text)?.[1])[0] ?? '.'],
    excluded: ['/public/', ...literalsIn(/\bsrcExclude\s*:\s*\[([^\]]*)/.exec(text)?.[1]).map((glob) => `/${glob}`)],
  }),
};
