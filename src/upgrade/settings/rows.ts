import { sha256 } from '../../base/digest.js';
import { firstOfEach, groupBy } from '../../base/lists.js';
import { folded } from '../../code/names.js';
import type { Difference } from '../../fate/fate.js';
import type { Sides } from '../../fate/sides.js';
import { scopeOf } from '../../settings/setting.js';
import type { Breaking, KeyFate, Place, SettingChange, Uncompared } from '../result.js';
import type { Concern } from './findings.js';

// The rows of the result.

type Dismissals = Record<string, string>;

/** An id rests on what was found, and not on its wording or place, so that a dismissal ends when the finding changes. */
function finding(sort: string, facts: unknown[], all: Place[], dismiss: Dismissals) {
  const id = `${sort}-${sha256(JSON.stringify(facts)).slice(0, 8)}`;
  const places = firstOfEach(
    all.map(({ file, line, instance }) => ({ file, line, instance })),
    (each) => JSON.stringify(each),
  );
  return { id, places, ...(dismiss[id] && { dismissed: dismiss[id] }) };
}

function doubtAbout(key: string, version: string, all: Place[], dismiss: Dismissals): Omit<Uncompared, 'reason'> {
  const found = finding('unknown', [key, version], all, dismiss);
  return { ...found, key, mayAffectYou: all.length > 0 && !found.dismissed };
}

/** Whether a default only has the number of the release in it. */
function isOfRelease({ change, setting, before, after }: Difference, { from, to }: Sides): boolean {
  const [old, now] = [from, to].map(({ version }) => /\d+\.\d+[\w.-]*$/.exec(version)?.[0]);
  const hasVersion = old && now && before?.includes(old) && before.replaceAll(old, now) === after;
  return change === 'default' && Boolean(setting?.followsRelease || hasVersion);
}

/** What happens alike in several programs or subcommands takes one row. */
export function changesOf(concerns: Concern[], sides: Sides, dismiss: Dismissals): SettingChange[] {
  const hasScopes = new Set([sides.from, sides.to].flatMap(({ source }) => source.settings.map(scopeOf))).size > 1;
  const factsOf = ({ change, key, before, after }: Difference): unknown[] => [change, key, before, after];
  const sure = concerns.filter(({ row }) => !row.doubt);
  // Go takes one dash or two, and a default is often that of a key and of the flag for it.
  const plain = ({ change, key }: Difference): string =>
    change === 'default' ? folded(key.replaceAll('.', '')) : key.replace(/^--/, '-');
  const alike = groupBy(sure, ({ row }) => JSON.stringify(factsOf({ ...row, key: plain(row) })));
  return [...alike.values()].map((group) => {
    const { row } = group[0] as Concern;
    const { setting, old, doubt, path, ...stated } = row;
    const followsRelease = isOfRelease(row, sides);
    const found = finding(
      row.change,
      factsOf(row),
      followsRelease ? [] : group.flatMap((each) => each.places),
      dismiss,
    );
    const scopes = new Set(group.flatMap((each) => (each.row.setting && scopeOf(each.row.setting)) || []));
    const scope = (hasScopes && [...scopes].join(', ')) || undefined;
    const affectsYou = found.places.length > 0 && row.change !== 'deprecated' && !found.dismissed;
    const names = [...new Set(group.flatMap((each) => each.row.names))];
    return { ...found, ...stated, names, scope, affectsYou, followsRelease, announced: null };
  });
}

const WHAT: Partial<Record<Difference['change'], string>> = {
  default: 'it has another default',
  shape: 'it takes other values',
  removed: 'it is removed',
};

export function doubtsOf(concerns: Concern[], sides: Sides, dismiss: Dismissals): Uncompared[] {
  const doubts = concerns.flatMap(({ row, places, unsure }) => {
    const what = WHAT[row.change] ?? `it is now ${row.change}`;
    const reason = row.doubt ?? (unsure[0] && places.length === 0 && `${what}; ${unsure[0].reason}`);
    return reason && !isOfRelease(row, sides) ? { row, reason, places: row.doubt ? places : unsure } : [];
  });
  return [...groupBy(doubts, ({ row }) => row.key)].map(([key, group]) => {
    const { row, reason } = group.find(({ places }) => places.length > 0) ?? (group[0] as (typeof doubts)[number]);
    const places = group.flatMap((each) => each.places);
    return { ...doubtAbout(key, sides.to.version, places, dismiss), reason, lines: row.lines, url: row.url };
  });
}

/** Upstream warns of a key in which no other witness saw a change. */
export function warnedOf({ names, url, version }: Breaking, keys: KeyFate[], dismiss: Dismissals): Uncompared[] {
  return names.flatMap((name) => {
    const places = keys.filter((key) => key.name === name && (key.fate === 'same' || key.fate === 'default'));
    const reason = `a breaking change of ${version} names it`;
    return places.length > 0 ? { ...doubtAbout(name, version, places, dismiss), reason, url } : [];
  });
}
