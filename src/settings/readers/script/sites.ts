import { type Binding, callBefore, innerTerms, lastName, type Term } from '../../../formats/code/terms/term.js';
import type { Citation } from '../../setting.js';
import type { Module } from './modules.js';
import { type Call, type Code, is, Scope } from './scope.js';

/** A term where it stands. */
export interface Site<Of extends Term = Term> extends Code<Of> {
  /** The term around it in the same statement. */
  parent?: Site;
  /** The name that its statement binds, or decorates. */
  binding?: Binding;
}

/** Every term of a body, with those in its classes and functions. */
export function sitesIn(scope: Scope, sites: Site[] = []): Site[] {
  const visit = (term: Term | undefined, binding?: Binding, parent?: Site): void => {
    if (!term) return;
    const site: Site = { term, scope, parent, binding };
    sites.push(site);
    if (is(site, 'function')) for (const each of site.term.parameters) visit(each.value, each);
    if (is(site, 'function') || is(site, 'class')) sitesIn(Scope.inside(site), sites);
    for (const inner of innerTerms(term)) visit(inner, binding, site);
  };
  const { bindings, effects, returns } = scope.block;
  for (const each of bindings) for (const term of [...(each.decorators ?? []), each.value]) visit(term, each);
  for (const term of [...effects, ...returns]) visit(term);
  return sites;
}

export type CallSite = Site & Call;

/** The calls of functions or methods with such a name, in the order of each file. */
export function callsIn(modules: Module[], names: RegExp): CallSite[] {
  return modules.flatMap((module) =>
    module
      .sites()
      .filter((site): site is CallSite => is(site, 'call') && names.test(lastName(site.term)))
      .sort((a, b) => a.term.at[1] - b.term.at[1]),
  );
}

/** Where a call is written. For a method, that leaves out the chain before it. */
export function citationOf({ term, scope }: Code): Citation {
  const isChained = term.kind === 'call' && callBefore(term);
  return scope.module.cite(isChained ? [term.callee.at[1] - lastName(term).length, term.at[1]] : term.at);
}
