import { javascript } from '../../../code/languages/javascript/javascript.js';
import { Scope } from '../../../code/scope.js';
import { NIL } from '../../../code/values.js';
import { type CodeReader, type Library, optionsOf } from '../../shapes/library.js';
import { defaultObjects, optionLists, SCRIPT_LIMITS } from '../tables.js';
import { commander, optionObjects } from './flags.js';
import { settingsModule } from './settings-module.js';
import { zod } from './zod.js';

const environment: Library = {
  name: 'environment',
  signs: /\b(process|Bun|Deno)\.env\b|\benv(\.[A-Z]|\[)|\benvironment\.[A-Z]{2}|\} = env\b|@(From)?Env/,
  // Most programs that write `env.NAME` all over mean an object of their own, whose variables are declared elsewhere.
  picks: (declaration, { evaluator }) =>
    /\.env\b|\benv(ironment)?\b(?![.[])|@(From)?Env/.test(declaration.text) ||
    ['env', 'environment'].some((name) => evaluator.globals.named(name, new Scope(declaration)).path?.endsWith('.env')),
  rows: [
    { declares: 'variable', call: /^\[\]$/, path: /^(process|Bun|Deno)\.env\[\]$/, takes: ['name'], reads: NIL },
    { declares: 'variable', call: /^get$/, path: /^Deno\.env\.get$/, takes: ['name'], reads: NIL },
    {
      declares: 'variable',
      call: /^(From)?Env(ironment)?(Var(iable)?)?$/,
      takes: ['name'],
      accepts: ({ site }) => site.declaration.text[site.start - 1] === '@',
    },
  ],
  // A proxy of the environment has the same variables, also where a function beside the call makes it.
  call({ name, given: [target], scope }) {
    if (target?.path !== 'process.env') return undefined;
    const makers = scope.declaration.file.declaring(name);
    return name === 'Proxy' || makers.some(({ text }) => text.includes('return new Proxy(')) ? target : undefined;
  },
  // `@Env('PORT') port = 80` gives a member of a class the variable, and its own value where that is not set.
  marked(marked, marks, scope, run) {
    if ('kind' in marked || !marked.value) return;
    for (const option of marks.flatMap(optionsOf)) option.value = run.evaluator.valueOf(marked.value, scope);
  },
};

export const javascriptReader: CodeReader = {
  language: javascript,
  libraries: [zod, optionObjects, commander, optionLists, defaultObjects, settingsModule, environment],
  ...SCRIPT_LIMITS,
};
