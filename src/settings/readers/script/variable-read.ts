import { lastName } from '../../../formats/code/terms/term.js';
import { follow, pathOf } from './follow.js';
import { argument, type Code, is, keyword } from './scope.js';
import type { Site } from './sites.js';

/** A place that reads a variable of the environment. */
export interface VariableRead {
  name: Code;
  fallback?: Code;
  /** The method that gives its type, as in `env.bool(…)`. */
  cast?: string;
}

const DECORATOR = /^(From)?Env(ironment)?(Var(iable)?)?$/;
const ENVIRONMENT = /^(os\.environ(\.copy\(\))?|(process|Bun|Deno)\.env)$/;

/** The functions that read a variable by its name, and where each takes a default that is not named. */
const GETTERS: [path: RegExp, fallback: number | undefined][] = [
  [/^os\.(getenv|environ(\.copy\(\))?\.(get|pop))$|^Deno\.env\.get$/, 1],
  [/^(environ\.(FileAware)?Env\(\)|environs\.(env|Env\(\)))\.(str|bool|int|float|url|path|json|timedelta)$/, 1],
  [
    /^(environ\.(FileAware)?Env\(\)|environs\.(env|Env\(\)))(\.(list|tuple|dict|db|db_url|cache|email|log_level))?$/,
    undefined,
  ],
  [/^decouple\.(config|(Auto)?Config\(\))$/, 1],
  [/^starlette\.config\.Config\(\)$/, 2],
];

/** `@Env('PORT') port = 80` gives a member of a class the variable, and its own value where that is not set. */
export function variableOfDecorator({ term, scope, binding }: Site): VariableRead | undefined {
  const [name] =
    term.kind === 'call' && DECORATOR.test(lastName(term)) && binding?.decorators?.includes(term) ? term.args : [];
  return name && { name: scope.code(name), fallback: binding?.value && scope.code(binding.value) };
}

export async function variableReadBy(code: Code): Promise<VariableRead | undefined> {
  const { scope } = code;
  if (is(code, 'member') && /env/i.test(lastName(code.term.of)) && (await isEnvironment(scope.code(code.term.of)))) {
    const { key, at } = code.term;
    return {
      name: scope.code(
        typeof key === 'string' ? { kind: 'literal', expression: { kind: 'text', text: key }, at } : key,
      ),
    };
  }
  if (!is(code, 'call')) return undefined;
  const { callee } = code.term;
  const name = argument(code, 0, 'key', 'var');
  // Following every call would parse every file that this one imports.
  const words = `${lastName(callee)} ${callee.kind === 'member' ? lastName(callee.of) : ''}`;
  if (!name || !/env|^config $/i.test(words)) return undefined;
  const path = await pathOf(scope.code(callee));
  const getter = GETTERS.find(([paths]) => paths.test(path));
  if (!getter) return undefined;
  return {
    name,
    fallback: argument(code, getter[1], 'default'),
    cast: lastName(keyword(code, 'cast')?.term ?? callee),
  };
}

/** The environment itself, a copy of it with some additions, or what a function makes of it. */
async function isEnvironment(code: Code): Promise<boolean> {
  const { term, scope } = await follow(code);
  const spread = term.kind === 'record' ? term.entries.filter(({ key }) => !key).map(({ value }) => value) : [];
  const passed =
    term.kind === 'call' && !/^(parse|safeParse|cleanEnv)$/.test(lastName(term)) ? term.args.slice(0, 1) : [];
  const paths = await Promise.all([term, ...spread, ...passed].map((each) => pathOf(scope.code(each))));
  return paths.some((path) => ENVIRONMENT.test(path));
}
