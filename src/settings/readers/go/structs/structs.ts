import type { Field } from '../../../../formats/code/languages/go/syntax.js';
import { Collected } from '../../../collected.js';
import type { Setting } from '../../../setting.js';
import type { Machine } from '../machine/machine.js';
import type { FieldDefaults } from './field-defaults.js';
import { type Initial, isSet } from './initial.js';
import type { Root } from './roots.js';
import { Shapes } from './shapes.js';
import { Walk } from './walk.js';

/** The settings of those structs that are the whole of a config. */
export function structSettings(roots: Root[], machine: Machine, initial: Initial, defaults: FieldDefaults): Setting[] {
  const walks: Walk[] = [];
  const met = new Set<Field[]>();
  const walked = new Set<Field[]>();
  for (const root of roots) {
    const { fields } = root.type;
    if (!root.format && (met.has(fields) || walked.has(fields))) continue;
    // JSON is also how programs talk to one another, and what is sent has no defaults.
    const isJson = root.tag === 'json' && root.standing !== 'certain';
    if (isJson && !isSet(initial.constructed(root.type) ?? initial.set(root.type))) continue;
    const walk = new Walk(root, new Shapes(machine, initial, root), defaults);
    for (const each of walk.met) met.add(each);
    walked.add(fields);
    walks.push(walk);
  }
  const found = new Collected();
  for (const walk of chosen(walks)) for (const setting of walk.found.list()) found.add(setting);
  return found.list();
}

function chosen(walks: Walk[]): Walk[] {
  const sizeOf = (walk: Walk): number => walk.found.list().length;
  const hasDefaults = (walk: Walk): boolean =>
    walk.found.list().some((setting) => setting.default.kind === 'value' && !setting.default.implied);
  const credible = walks.filter((walk) => walk.root.standing !== 'possible' || hasDefaults(walk));
  const largest = credible.filter(({ root }) => root.tag).sort((a, b) => sizeOf(b) - sizeOf(a))[0];
  const kept = credible.filter((walk) => walk.root.standing !== 'possible' || walk === largest);
  const holders = new Map<Field[], Walk>();
  for (const walk of kept) for (const fields of walk.met) holders.set(fields, walk);
  return kept.filter(
    ({ root }) => !holders.has(root.type.fields) || (root.tag && !holders.get(root.type.fields)?.root.tag),
  );
}
