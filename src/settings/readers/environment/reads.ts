import { append } from '../../../base/append.js';
import { lastName, type Term } from '../../../formats/code/terms/term.js';
import type { Setting } from '../../setting.js';
import { isOwnVariable } from '../../variables.js';
import { follow } from '../script/follow.js';
import type { Module } from '../script/modules.js';
import { is, Scope } from '../script/scope.js';
import { type Site, sitesIn } from '../script/sites.js';
import { textOf } from '../script/values.js';
import { type VariableRead, variableOfDecorator, variableReadBy } from '../script/variable-read.js';
import { settingAt } from './setting.js';

/** How many wrappers may lie between a setting and the environment. */
export const MAX_WRAPPERS = 3;
const DEFAULT_PARAMETER = /^_*(def(ault)?|dflt|fallback)(_?val(ue)?)?$/i;

/** A function that reads the variable which its caller names. */
export interface Wrapper {
  name: string;
  module: Module;
  reads: Set<Term>;
}

/** Gathers the places that read a variable, and the wrappers that turn up on the way. */
export class Reads {
  readonly found = new Map<string, Setting[]>();
  readonly wrappers = new Map<Term, Wrapper>();
  readonly #wrapperNames = new Set<string>();

  /** A quick test by names alone. It spares most terms the slow work of `scan`. */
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
