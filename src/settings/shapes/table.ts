import { declarationsMatching, type File, type Site } from '../../code/declaration.js';
import type { Evaluator } from '../../code/evaluator/evaluator.js';
import { Scope } from '../../code/scope.js';
import type { Term } from '../../code/terms.js';
import type { StructType } from '../../code/types.js';
import { textValue, UNKNOWN, type Value } from '../../code/values.js';
import { assertFewEnough } from '../collected.js';
import { keyBelow } from '../setting.js';
import { apply, optionAt } from './call.js';
import { defaultOf } from './facts.js';
import type { Option, Row } from './library.js';

const MAX_DEPTH = 8;

/** What one entry of a table is: a setting, further tables, or both. */
export type Entry = (
  value: Value,
  key: string,
  site: Site,
) => { option?: Partial<Option>; below?: [key: string, table: Value][] };

/** The settings of an object or dictionary, and of the tables in it. */
export function tableOptions(
  table: Value | undefined,
  entry: Entry,
  above = '',
  found: Option[] = [],
  depth = 0,
): Option[] {
  for (const [name, value] of table?.kind === 'record' && depth <= MAX_DEPTH ? table.fields : []) {
    const site = (table?.kind === 'record' && table.keys?.get(name)) || value.site;
    if (!site || !/^[a-z$][\w$.-]*$/i.test(name)) continue;
    const key = keyBelow(above, name);
    const { option, below = [] } = entry(value, key, site);
    if (option) assertFewEnough(found.push({ names: [key], inputs: [], site, ...option }));
    for (const [inner, part] of below) tableOptions(part, entry, inner, found, depth + 1);
  }
  return found;
}

/** An entry of a table of defaults, which need not list every key that its tables take. */
export const defaultsEntry: Entry = (value, key) => {
  if (value.kind !== 'record' || value.type) return { option: { value } };
  return {
    option: { default: value.fields.size > 0 ? { kind: 'none' } : defaultOf(value, key), opaque: true },
    below: [[key, value]],
  };
};

/** A setting that an object describes, by the roles of its properties. */
export function describedBy(described: Value, row: Row, name: string, site: Site): Option {
  const option = optionAt(site, row);
  apply(option, 'name', [textValue(name)]);
  apply(option, 'options', [described]);
  return option;
}

/** A name at the top of a file. Its value is worked out when it is asked for. */
export interface TopName {
  name: string;
  term?: Term;
  site: Site;
  value(): Value;
}

/** The variables and types of a file whose names are wanted. Of one that is assigned twice, it is the later place. */
export function topNames(file: File, isWanted: (name: string) => boolean, evaluator: Evaluator): TopName[] {
  const found = new Map<string, TopName>();
  for (const declaration of file.declarations) {
    if (declaration.keyword === 'function' || !declaration.names.some(isWanted)) continue;
    const scope = new Scope(declaration);
    for (const [name, all] of declaration.bindings()) {
      const { place, term } = all.findLast((each) => each.place && each.term?.kind !== 'import') ?? {};
      const value = (): Value =>
        evaluator.program.withinStack(file, () => evaluator.globals.named(name, scope)) ?? UNKNOWN;
      if (place && isWanted(name)) found.set(name, { name, term, site: scope.site(place), value });
    }
  }
  return [...found.values()];
}

type Wanted = (name: string, path: string) => boolean;

/** Those of them whose declarations have this sign. */
export function namesWith(file: File, sign: RegExp, evaluator: Evaluator, isWanted: Wanted = () => true): TopName[] {
  const names = new Set(declarationsMatching([file], sign).flatMap((each) => each.names));
  return names.size > 0 ? topNames(file, (name) => names.has(name) && isWanted(name, file.path), evaluator) : [];
}

/** The structs and classes of some files whose declarations have this sign, and whose names are wanted. */
export function typesIn(files: File[], sign: RegExp, evaluator: Evaluator, isWanted?: Wanted): StructType[] {
  return files
    .flatMap((file) => namesWith(file, sign, evaluator, isWanted))
    .flatMap(({ term, value }) => {
      const found = term?.kind === 'struct' ? value() : undefined;
      return found?.kind === 'type' && found.of.kind === 'struct' ? found.of : [];
    });
}
