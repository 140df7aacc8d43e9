import { python } from '../../../code/languages/python/python.js';
import { NIL } from '../../../code/values.js';
import type { CodeReader, Library, Row } from '../../shapes/library.js';
import { defaultObjects, optionLists, SCRIPT_LIMITS } from '../tables.js';
import { argparse, click } from './flags.js';
import { constants, lookups } from './lookups.js';
import { optionObjects } from './option-objects.js';
import { pydantic } from './pydantic.js';

const ENVIRON = String.raw`os\.environ(\.copy\(\))?`;
const ENV = String.raw`(environ\.(FileAware)?Env\(\)|environs\.(env|Env\(\)))`;
const BARE_ENVIRON = /\bfrom os import|\bimport (os as|.*\benviron\b)|\benviron = os\b/;
const read = {
  declares: 'variable',
  reads: NIL,
  keys: { key: 'name', var: 'name', default: 'default', cast: 'type' },
} satisfies Row;

/** The standard library's variables, and those of django-environ, environs, decouple and Starlette. */
const environment: Library = {
  name: 'environment',
  signs: /\benviron\b|\bgetenv\(|\b(env|config)(\.\w+)?\(\s*f?["'][A-Z]/,
  // WSGI calls each request `environ` too.
  picks: ({ file, text }) =>
    /os\.environ\b|\bgetenv\(|\b(env|config)(\.\w+)?\(/.test(text) || file.mentions(BARE_ENVIRON),
  rows: [
    { ...read, call: /^\[\]$/, path: new RegExp(`^${ENVIRON}\\[\\]$`), takes: ['name'] },
    {
      ...read,
      path: new RegExp(`^(os\\.getenv|${ENVIRON}\\.(get|pop)|decouple\\.(config|(Auto)?Config\\(\\)))$`),
      takes: ['name', 'default'],
    },
    {
      ...read,
      path: new RegExp(`^${ENV}\\.(str|bool|int|float|url|path|json|timedelta)$`),
      takes: ['name', 'default'],
      type: 'name',
    },
    {
      ...read,
      path: new RegExp(`^${ENV}(\\.(list|tuple|dict|db|db_url|cache|email|log_level))?$`),
      takes: ['name'],
      type: 'name',
    },
    { ...read, path: /^starlette\.config\.Config\(\)$/, takes: ['name', 'type', 'default'] },
  ],
};

export const pythonReader: CodeReader = {
  language: python,
  libraries: [pydantic, optionObjects, constants, click, argparse, optionLists, defaultObjects, lookups, environment],
  ...SCRIPT_LIMITS,
};
