import { lastName, type Term, type TermOf } from '../../../formats/code/terms/term.js';
import { follow, memberOf } from '../script/follow.js';
import { type Code, is, keyword, Scope } from '../script/scope.js';

export type Class = Code<TermOf<'class'>>;

export function isSettings(lineage: Class[]): boolean {
  return lineage.some(({ term }) => term.bases.some((base) => lastName(base) === 'BaseSettings'));
}

/** A class, and then those that it extends. */
export async function lineageOf(code: Code, seen = new Set<Term>()): Promise<Class[]> {
  const found = await follow(code);
  if (!is(found, 'class') || seen.has(found.term)) return [];
  seen.add(found.term);
  const lineage = [found];
  for (const base of found.term.bases) lineage.push(...(await lineageOf(found.scope.code(base), seen)));
  return lineage;
}

/** An entry of `model_config`, or of pydantic 1's inner class `Config`. */
export async function option(lineage: Class[], name: string): Promise<Code | undefined> {
  for (const scope of lineage.map(Scope.inside)) {
    const given = scope.own('model_config') ?? scope.own('Config');
    const config = given && (await follow(given));
    const found = is(config, 'call') ? keyword(config, name) : config && (await memberOf(config, name));
    if (found) return found;
  }
  return undefined;
}
