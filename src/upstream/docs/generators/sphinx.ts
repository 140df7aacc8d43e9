import { markupOf } from '../../../formats/markup/markups.js';
import { literalsIn } from './config-data.js';
import type { GeneratorRules } from './rules.js';

export const sphinx: GeneratorRules = {
  configs: /conf\.py$/,
  read(text) {
    const code = text.replace(/^[ \t]*#.*/gm, '');
    if (!/sphinx|^(project|extensions|(master|root)_doc|html_theme|source_suffix)\b/im.test(code)) return undefined;
    const assigned = (name: string): string[] =>
      literalsIn(new RegExp(`^${name}\\s*=\\s*(\\[[^\\]]*|\\{[^}]*|.*)`, 'm').exec(code)?.[1]);
    // Sphinx reads any suffix that it is given as reStructuredText, unless an extension claims it.
    const suffixes = assigned('source_suffix').filter((each) => /^\.(?!ipynb$)\w+$/.test(each) && !markupOf(each));
    const markup = markupOf('.rst');
    return {
      folders: ['.', 'source'],
      excluded: ['/_build/', ...assigned('exclude_patterns').map((pattern) => `/${pattern}`)],
      markups: markup && Object.fromEntries(suffixes.map((suffix) => [suffix, markup])),
    };
  },
};
