import { spellingsOfFlag } from '../../fate/spellings.js';
import type { Catalog } from '../../settings/catalog.js';
import { kindOfName, namesOf } from '../../settings/setting.js';
import { keyOfVariable } from '../../settings/spelling.js';
import type { Key } from '../instance.js';
import { Value } from '../instance.js';

/** The parsers of flags in these languages take any start of a flag that fits no other. */
const ABBREVIATES = /\.(py|rb|c)$/;

/** Most readers of these formats take a key in any case. */
const ANY_CASE = /\.(ini|cfg|cnf|conf)$/i;

/** The setting that a flag or a variable of the user's stands for, and its name with `*` for each name in `entry`. */
export function findOutsideFile(typed: string, catalog: Catalog): ReturnType<Catalog['findInEntry']> {
  if (kindOfName(typed) === 'key') return undefined;
  for (const name of typed.startsWith('-')
    ? [typed, ...spellingsOfFlag(typed.replace(/\[(\d+)\]/g, '.$1'))]
    : [typed]) {
    const setting = catalog.find(name);
    if (setting) return { setting, name, entry: [] };
    const ofEntry = catalog.findInEntry(name);
    if (ofEntry) return ofEntry;
  }
  return undefined;
}

/** The keys that the program takes this one for. `programs` are its names. */
export function respell(key: Key, catalog: Catalog, programs: string[]): Key[] {
  const [name = '', ...rest] = key.path.map(String);
  if (key.kind === 'key' && ANY_CASE.test(key.part.name) && !catalog.has(key.path.join('.'))) {
    const lower = [name, ...rest].map((each) => each.toLowerCase());
    if (catalog.has(lower.join('.'))) return [{ ...key, path: lower }];
  }
  if (key.kind === 'word' || rest.length > 0 || findOutsideFile(name, catalog) || catalog.has(name.replace(/^-+/, '')))
    return [key];
  if (key.kind === 'flag') return name.startsWith('--') ? [abbreviated(key, catalog)] : clustered(key, catalog);
  const found = kindOfName(name) === 'variable' ? keyOfVariable(name, catalog, programs) : undefined;
  return [found ? { ...key, path: found.split('.') } : key];
}

function abbreviated(key: Key, { settings }: Catalog): Key {
  const fitting = settings.filter(({ citation }) => ABBREVIATES.test(citation.path)).flatMap(namesOf);
  const [name, other] = new Set(fitting.filter((each) => each.startsWith(key.name)));
  return name && !other ? { ...key, path: [name] } : key;
}

/** `-vw4` is the switch `-v`, and `-w` with its value, which must not stay in the name. */
function clustered(key: Key, catalog: Catalog): Key[] {
  const keys: Key[] = [];
  for (const name of [...key.name.slice(1)].map((letter) => `-${letter}`)) {
    const setting = catalog.find(name);
    if (!setting) break;
    const isSwitch =
      setting.type === 'boolean' || (setting.default.kind === 'value' && setting.default.value === 'false');
    keys.push({ ...key, name, path: [name], value: new Value(isSwitch || undefined) });
    if (!isSwitch) return keys;
  }
  // `-verbose` is a long flag with one dash, unless every letter was a flag.
  return keys.length === key.name.length - 1 ? keys : [key];
}
