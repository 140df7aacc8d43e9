import { posix } from 'node:path';
import { append } from '../../base/append.js';
import { lastName, type Term } from '../../formats/code/terms/term.js';
import { sameDefault } from '../collected.js';
import type { Project } from '../project.js';
import type { Default, Setting } from '../setting.js';
import { isOwnVariable } from '../variables.js';
import { typeNamed } from './script/declared.js';
import { defaultAround } from './script/fallback.js';
import { follow } from './script/follow.js';
import { importPath, type Module, Modules } from './script/modules.js';
import { is, Scope } from './script/scope.js';
import { citationOf, type Site, sitesIn } from './script/sites.js';
import { defaultOf, textOf } from './script/values.js';
import { type VariableRead, variableOfDecorator, variableReadBy } from './script/variable-read.js';

const SIGNS = [
  'environ',
  'getenv',
  'decouple',
  'starlette.config',
  'process.env',
  'Deno.env',
  'Bun.env',
  'node:process',
  '@Env',
];
/** Such a file may take the environment from another, as in `import { env } from './env.js'`. */
const CONFIG_FILE = /(^|\/)(env|environment|config|settings)(\/[^/]+)?\.\w+$/;
/** How many wrappers may lie between a setting and the environment. */
const MAX_WRAPPERS = 3;
/** How soon after a variable is read a message about it follows. */
const MESSAGE_REACH = 300;
const DEFAULT_PARAMETER = /^_*(def(ault)?|dflt|fallback)(_?val(ue)?)?$/i;
const SWITCH = /^(?:(y(?:es)?|t(?:rue)?|on|1)|(no?|f(?:alse)?|off|0))$/i;

/** The variables that Python and JavaScript read from the environment, directly or through the project's own functions. */
export async function read(project: Project): Promise<Setting[]> {
  const modules = new Modules(project);
  const reads = new Reads();
  const configs = project.files.filter(({ path }) => CONFIG_FILE.test(path));
  const scanned = new Set([
    ...(await modules.containing(SIGNS)),
    ...(await modules.containing(['env.', 'env(', 'env['], configs)),
  ]);
  for (let round = 0, known = -1; round <= MAX_WRAPPERS && reads.wrappers.size > known; round++) {
    known = reads.wrappers.size;
    for (const module of await callersOf([...reads.wrappers.values()], project, modules)) scanned.add(module);
    reads.found.clear();
    for (const module of scanned)
      for (const site of module.sites().filter((each) => reads.mayRead(each))) await reads.scan(site);
  }
  return [...reads.found.values()].map(oneSetting);
}

async function callersOf(wrappers: Wrapper[], project: Project, modules: Modules): Promise<Module[]> {
  if (wrappers.length === 0) return [];
  const importers = await project.containing(wrappers.map(({ module }) => posix.basename(importPath(module.path))));
  return modules.containing(
    wrappers.map(({ name }) => `${name}(`),
    importers,
  );
}

/** A function that reads the variable which its caller names. */
interface Wrapper {
  name: string;
  module: Module;
  reads: Set<Term>;
}

class Reads {
  readonly found = new Map<string, Setting[]>();
  readonly wrappers = new Map<Term, Wrapper>();
  readonly #wrapperNames = new Set<string>();

  /** Most terms are ruled out by their names, with nothing to wait for. */
  mayRead({ term }: Site): boolean {
    if (term.kind === 'member') return /env/i.test(lastName(term.of));
    const owner = term.kind === 'call' && term.callee.kind === 'member' ? lastName(term.callee.of) : '';
    return (
      term.kind === 'call' && (/env|config/i.test(lastName(term) + owner) || this.#wrapperNames.has(lastName(term)))
    );
  }

  async scan(site: Site): Promise<void> {
    for (const read of await this.#readsAt(site, 0)) {
      const key = await textOf(read.name);
      if (key === undefined) this.#noteWrapper(site);
      else if (isOwnVariable(key)) append(this.found, key, await settingAt(key, read, site));
    }
  }

  async #readsAt(site: Site, depth: number): Promise<VariableRead[]> {
    const direct = variableOfDecorator(site) ?? (await variableReadBy(site));
    if (direct) return [direct];
    if (!is(site, 'call') || depth >= MAX_WRAPPERS || !this.#wrapperNames.has(lastName(site.term))) return [];
    const callee = await follow(site.scope.code(site.term.callee));
    const wrapper = this.wrappers.get(callee.term);
    if (!wrapper || !is(callee, 'function')) return [];
    const inside = Scope.called(callee, site);
    const parameter = callee.term.parameters.find(({ name }) => DEFAULT_PARAMETER.test(name));
    const stated = parameter && inside.find(parameter.name, 0);
    const inner = sitesIn(inside).filter(({ term }) => wrapper.reads.has(term));
    const reads = await Promise.all(inner.map((each) => this.#readsAt(each, depth + 1)));
    const mayGiveNothing = callee.term.block.returns.some(({ kind }) => kind === 'literal');
    const cast = /bool|int|float|list/i.exec(wrapper.name)?.[0].toLowerCase();
    return reads.flat().map((read) => ({
      ...read,
      fallback: stated ?? (mayGiveNothing ? undefined : read.fallback),
      cast: cast ?? read.cast,
    }));
  }

  #noteWrapper({ term, scope }: Site): void {
    const { owner } = scope;
    if (!is(owner, 'function') || owner.term.parameters.length === 0) return;
    const name = owner.scope.block.bindings.find(({ value }) => value === owner.term)?.name;
    if (!name) return;
    const wrapper = this.wrappers.get(owner.term) ?? { name, module: scope.module, reads: new Set() };
    this.wrappers.set(owner.term, wrapper);
    this.#wrapperNames.add(name);
    wrapper.reads.add(term);
  }
}

async function settingAt(key: string, { fallback, cast = '' }: VariableRead, site: Site): Promise<Setting> {
  const stated = await defaultOf(fallback, key);
  const given = stated.kind === 'none' ? await defaultAround(site, key) : stated;
  const type = typeNamed(cast);
  const [, on, off] = (type === 'boolean' && given.kind === 'value' && SWITCH.exec(given.value)) || [];
  const spelled = given.kind === 'value' && (on ?? off) ? { ...given, value: String(on !== undefined) } : given;
  // An empty default is mostly there to spare a test for none.
  const isProbe = spelled.kind === 'value' && spelled.value === '';
  const after = site.scope.module.text.slice(site.term.at[1], site.term.at[1] + MESSAGE_REACH);
  const isRetired = new RegExp(`${key}\\b[^\\n]*(no effect|ignored|no longer|been removed)`).test(after);
  return {
    key,
    default: isProbe ? { ...spelled, implied: true } : spelled,
    type,
    ...(isRetired && { retired: 'ignored' }),
    citation: citationOf(site),
  };
}

/** A variable is often tested in one place and read in another. Only defaults that are written can disagree. */
function oneSetting(reads: Setting[]): Setting {
  const stated = reads.filter((each) => each.default.kind !== 'none');
  const written = stated.filter((each) => !(each.default.kind === 'value' && each.default.implied));
  const [first, ...others] = ([written, stated].find((list) => list.length > 0) ?? reads) as [Setting, ...Setting[]];
  const retired = reads.every((each) => each.retired) ? first.retired : undefined;
  if (others.every((each) => sameDefault(each.default, first.default))) return { ...first, retired };
  const spelling = (given: Default): string =>
    given.kind === 'value' ? given.value : given.kind === 'unknown' ? (given.written ?? '') : '';
  const all = [...new Set([first, ...others].map((each) => spelling(each.default)))].sort().join(' or ');
  return {
    ...first,
    retired,
    default: { kind: 'unknown', reason: 'it is read in several places, with different defaults', written: all },
  };
}
