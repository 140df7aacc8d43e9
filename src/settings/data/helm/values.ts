import { firstOfEach } from '../../../base/lists.js';
import { plainValue } from '../../../base/value.js';
import { ANY, type Default, keyBelow, keyNamed, ownersOf, type Setting, type Switch } from '../../setting.js';
import { sharedSwitches } from './terms.js';
import { isTakenWhole, type KeyUse, type TemplateUse } from './use.js';

const EMPTY = ['', '[]', '{}'];

/** Whether a template that asks for the value finds nothing there. */
export function isEmpty(given: Default): boolean {
  return given.kind === 'none' || (given.kind === 'value' && EMPTY.includes(given.value));
}

function isOff(given: Default): boolean {
  return isEmpty(given) || (given.kind === 'value' && ['false', '0'].includes(given.value));
}

/** The keys that the templates read, with the tables above them. */
export function namedInTemplates({ keys }: TemplateUse): Setting[] {
  const named = [...keys.values()].flatMap(({ segments, citation }) =>
    segments.map((_, at): Setting => ({ ...keyNamed(segments.slice(0, at + 1)), default: { kind: 'none' }, citation })),
  );
  return firstOfEach(named, ({ key }) => key);
}

/** The settings of a chart, with what its templates do with each. */
export function withUse(settings: Setting[], use: TemplateUse): Setting[] {
  const byKey = new Map(settings.map((setting) => [setting.key, setting]));
  const tables = new Set(settings.flatMap(({ key }) => ownersOf(key)));
  // Whether a table is on, or a value that a template fills in, cannot be told from its own default.
  const isPlain = ({ key }: Switch): boolean =>
    !tables.has(key) && byKey.get(key)?.type !== 'table' && !use.keys.get(key)?.fallbacks.size;
  const needed = (key: string, switches: Switch[]): Switch[] =>
    firstOfEach(switches, (each) => each.key).filter((each) => each.key !== key && isPlain(each));
  const fields = [...use.fields];

  const found = settings.map((setting): Setting => {
    const own = use.keys.get(setting.key);
    const met = use.switchesOf(setting.segments ?? setting.key.split('.'));
    const switches = tables.has(setting.key) && !isTakenWhole(own) ? [] : needed(setting.key, met ?? []);
    const isWrittenOut = ownersOf(setting.key).some((owner) => isTakenWhole(use.keys.get(owner)));
    const given = own && !tables.has(setting.key) ? defaultOf(setting.default, own, isWrittenOut) : setting.default;
    // The schema knows better than the templates what may stand below a table.
    const isOpen = !setting.isClosed && !tables.has(keyBelow(setting.key, ANY));
    const { handed, looped, whole } = Object.fromEntries(own?.hows ?? []);
    const isHanded = isOpen && (handed || looped) && !whole && given.kind !== 'value';
    return {
      ...setting,
      default: given,
      ...(switches.length > 0 && { switches: [...(setting.switches ?? []), ...switches] }),
      ...(isTakenWhole(own) && { opaque: true, use: 'whole' }),
      ...(!isOpen && { opaque: undefined }),
      ...(!met && !tables.has(setting.key) && { use: 'none' }),
      ...(isHanded && { unlisted: fields }),
      ...(own?.alternatives.size && { alternatives: [...own.alternatives] }),
      ...(own?.passedAs.size && { passedAs: [...own.passedAs] }),
      ...(own?.fallsBackToRelease && { followsRelease: true }),
    };
  });

  const results = new Map(found.map((setting) => [setting.key, setting]));
  for (const { switches: all, message, citation } of use.stops) {
    // Asking first for a table, and then for a key of it, is one question.
    const isTable = ({ key }: Switch): boolean => all.some((each) => each.key.startsWith(`${key}.`));
    const switches = firstOfEach(all, ({ key }) => key).filter((each) => !isTable(each));
    const unmet = switches.filter(({ key, isOn }) => isOn === isOff(byKey.get(key)?.default ?? { kind: 'none' }));
    const last = switches.at(-1);
    const setting = last && results.get(last.key);
    if (!setting || !isOff(setting.default)) continue;
    const others = switches.slice(0, -1);
    if (!last.isOn && !tables.has(last.key)) {
      if (sharedSwitches(others, setting.switches ?? []).length === others.length) setting.required = true;
    } else if (last.isOn && unmet.length === 1 && isOnlyAskedAbout(use.keys.get(last.key), others)) {
      const names = message.replace(/\.?Values\./g, '').match(/[a-z][\w-]*(\.[\w-]+)*/gi) ?? [];
      const isWritten = (name: string): boolean =>
        /[.A-Z]/.test(name) || new RegExp(`[\`'"]${name}[\`'"]|use ${name}\\b`).test(message);
      const replacedBy = names.find((name) => name !== last.key && byKey.has(name) && isWritten(name));
      Object.assign(setting, { retired: 'refused', citation, ...(replacedBy && { replacedBy }) });
    }
  }
  return found;
}

/** A key that stops the chart only together with another is refused only if nothing else reads it. */
function isOnlyAskedAbout(use: KeyUse | undefined, others: Switch[]): boolean {
  const isOnlyTested = use?.hows.size === 1 && use.hows.has('tested') && !use.segments.at(-1)?.startsWith('enable');
  return others.length === 0 || (isOnlyTested && others.every(({ isOn }) => isOn));
}

function defaultOf(given: Default, { fallbacks, hows, isReadBare }: KeyUse, isWrittenOut: boolean): Default {
  if (!isOff(given)) return given;
  const [first, second] = fallbacks;
  const written = [...fallbacks.keys()].sort().join(', ');
  if (second || (first && (isReadBare || isWrittenOut)))
    return { kind: 'unknown', reason: 'the templates do not all fill it in alike', written };
  if (first) return { kind: 'value', value: plainValue(first[0]), citation: first[1] };
  const isFlag = given.kind === 'none' && !isWrittenOut && hows.size === 1 && hows.has('tested');
  return isFlag ? { kind: 'value', value: 'false', implied: true } : given;
}
