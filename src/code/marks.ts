import { append } from '../base/lists.js';
import { lastName, type Marked, stringOf, type Term } from './terms.js';

const flattened = new WeakMap<Term[], Map<string, Term[]>>();
const NONE = new Map<string, Term[]>();

/**
 * What the marks of a field or type say, by name. `yaml:"a"` and `@Value("a")` give `yaml` and `Value` their arguments.
 * `serde(skip, alias = "a")` also gives `serde.skip` an empty list, and `serde.alias` its value.
 */
export function marksOf({ marks }: Marked): Map<string, Term[]> {
  if (!marks) return NONE;
  const known = flattened.get(marks);
  if (known) return known;
  const said = new Map<string, Term[]>();
  const add = (mark: Term, prefix: string): void => {
    const name = prefix + lastName(mark);
    if (!said.has(name)) said.set(name, []);
    if (mark.kind !== 'call') return;
    for (const { key, value } of mark.named ?? []) append(said, `${name}.${stringOf(key)}`, value);
    for (const given of mark.given) {
      append(said, name, given);
      if (given.kind === 'name' || given.kind === 'call') add(given, `${name}.`);
    }
  };
  for (const mark of marks) add(mark, '');
  flattened.set(marks, said);
  return said;
}

export function hasMark(item: Marked, name: string): boolean {
  return marksOf(item).has(name);
}

/** The strings that a mark is given. */
export function markTexts(item: Marked, name: string): string[] {
  return (marksOf(item).get(name) ?? []).flatMap((term) => stringOf(term) ?? []);
}
