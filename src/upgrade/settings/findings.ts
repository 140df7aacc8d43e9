import { append } from '../../base/lists.js';
import { couldHold } from '../../deployment/instance.js';
import type { UserConfig } from '../../deployment/match/user-config.js';
import { type Difference, differenceOf } from '../../fate/fate.js';
import type { Sides } from '../../fate/sides.js';
import { detailsOf } from '../../fate/weigh.js';
import { ANY, keyBelow } from '../../settings/setting.js';
import type { Place } from '../result.js';
import { IMAGE_NAME, leavesOut, runs } from './affects.js';
import { isMisshapen, type WeighedKey } from './keys.js';

/** One instance of the user's, with the fate of each of its keys. */
export interface Judged {
  config: UserConfig;
  keys: WeighedKey[];
}

/** A difference, and where it concerns the user. */
export interface Concern {
  row: Difference;
  places: Place[];
  /** Where it cannot be told whether it does, and why. */
  unsure: (Place & { reason: string })[];
}

export function placeOf({ file, line }: { file: string; line?: number }, { instance }: UserConfig): Place {
  return { file, line, instance: instance.name };
}

/** Sets each difference against each instance. A key in trouble that no difference covers gets one of its own. */
export function concernsOf(differences: Difference[], instances: Judged[], sides: Sides): Concern[] {
  const concerns: Concern[] = differences.map((row) => ({ row, places: [], unsure: [] }));
  for (const { config, keys } of instances) {
    const byName = new Map<string, WeighedKey[]>();
    for (const key of keys) {
      for (const { name } of key.names) append(byName, name.toLowerCase(), key);
      if (key.match?.stop && key.match.typed) append(byName, keyBelow(key.match.typed, ANY).toLowerCase(), key);
    }
    const covered = new Set<WeighedKey>();
    for (const concern of concerns) {
      const { names, renamedFrom } = concern.row;
      const setters = new Set([...names, renamedFrom ?? ''].flatMap((name) => byName.get(name.toLowerCase()) ?? []));
      for (const key of judge(concern, config, [...setters], sides)) covered.add(key);
    }
    for (const key of keys) {
      const row = covered.has(key) ? undefined : rowOf(key, sides);
      if (!row) continue;
      const concern = concerns.find(
        (each) => each.row.key === row.key && each.row.change === row.change && each.row.doubt === row.doubt,
      );
      if (concern) concern.places.push(placeOf(key.key, config));
      else concerns.push({ row, places: [placeOf(key.key, config)], unsure: [] });
    }
  }
  return concerns;
}

/** Notes where a difference concerns an instance, gives its keys the fate that follows, and returns those that it covers. */
function judge(concern: Concern, config: UserConfig, setters: WeighedKey[], sides: Sides): WeighedKey[] {
  const { row, places, unsure } = concern;
  const { change, doubt } = row;
  const unread = config.instance.unread.find(
    (part) => !config.isChore && !row.setting?.followsRelease && row.names.some((name) => couldHold(part, name)),
  );
  const mayBeSet = (): void => {
    if (unread && !doubt)
      unsure.push({ ...placeOf(unread, config), reason: `${unread.what} was not read, and may set it` });
  };

  if (change === 'default' || change === 'required') {
    // What a table hides from the readers may be left out by one who sets other keys in it.
    const isPartlySet = doubt && row.setting?.opaque && !row.setting.chart && setters.some(({ match }) => match?.stop);
    const isLeftOut = isPartlySet || leavesOut(row, config, sides);
    const { file, line, name } = config.instance;
    const place = placeOf({ file, line: name ? line : undefined }, config);
    const isBuiltElsewhere = row.setting?.chart && !row.after && IMAGE_NAME.test(row.key);
    if (isLeftOut && (doubt || !(unread || isBuiltElsewhere))) places.push(place);
    else if (isLeftOut && unread) mayBeSet();
    else if (isLeftOut) unsure.push({ ...place, reason: 'a template may now build the same name' });
    for (const key of setters) if (key.fate === 'same' && change === 'default' && !doubt) key.fate = 'default';
    return [];
  }
  const concerned = setters.filter((key) => {
    if (change === 'documented') return false;
    // Another program or subcommand keeps a setting of this name.
    if (change === 'removed' && row.old && !row.isRefused && !row.old.isOfImage && !runs(row.old, config, sides))
      return false;
    // The program may read a variable that its image no longer sets.
    if (change === 'removed' && row.old?.isOfImage && key.fate === 'same') return false;
    // The key's own witnesses may know better, as that the older version read it too.
    if (change === 'added' || doubt) return key.fate === (doubt ? 'unknown' : 'added');
    if (change !== 'shape') return true;
    const isBroken = key.fate === 'removed' ? false : isMisshapen(row, key);
    if (isBroken !== undefined) return isBroken;
    unsure.push({ ...placeOf(key.key, config), reason: 'nothing tells whether it takes your value' });
    key.fate = 'unknown';
    return false;
  });
  for (const key of concerned) {
    places.push(placeOf(key.key, config));
    if (doubt || change === 'documented' || (change === 'deprecated' && key.fate !== 'same')) continue;
    Object.assign(key, { fate: change, replacedBy: key.replacedBy ?? row.replacedBy, url: row.url });
    row.replacedBy ??= key.subject === row.key ? key.replacedBy : undefined;
  }
  if (['removed', 'ignored', 'shape'].includes(change) && setters.length === 0) mayBeSet();
  return change === 'shape'
    ? setters.filter(({ fate }) => fate === 'shape' || fate === 'unknown')
    : concerned.filter(({ fate }) => doubt || fate === change);
}

function rowOf(key: WeighedKey, { from, to }: Sides): Difference | undefined {
  const table = key.match?.stop && (key.match.key || ANY);
  const isShutOut = table && to.source.find(table)?.isClosed && !from.source.find(table)?.isClosed;
  if (isShutOut && (key.fate === 'foreign' || key.fate === 'same')) {
    const name = key.shown ?? keyBelow(key.match?.key ?? '', ANY);
    Object.assign(key, { fate: 'removed', subject: name, shown: name });
  }
  const { fate, subject = 'a key of yours', shown = subject, replacedBy, witnesses, reason } = key;
  const row = {
    ...differenceOf(subject, 'removed'),
    names: [...new Set([subject, shown])],
    replacedBy,
    url: witnesses[0]?.url,
  };
  if (fate === 'unknown') return { ...row, doubt: reason ?? 'the witnesses disagree' };
  if (fate === 'removed') return { ...row, ...detailsOf(key), ...(isShutOut && { isRefused: true }) };
  return fate === 'ignored' || fate === 'added' || fate === 'deprecated' ? { ...row, change: fate } : undefined;
}
