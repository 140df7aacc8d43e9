import { Unreadable } from '../../base/errors.js';
import { firstOfEach } from '../../base/lists.js';
import type { Instance } from '../../deployment/instance.js';
import { configsOf } from '../../deployment/match/fit.js';
import { compareVersions } from '../../fate/compare.js';
import { bestDefault } from '../../fate/compare-defaults.js';
import { defaultsAt } from '../../fate/differences.js';
import type { Testimony } from '../../fate/fate.js';
import { readSides, type Sides } from '../../fate/sides.js';
import { whatWasFound } from '../../settings/found.js';
import { isOwnVariable } from '../../settings/variables.js';
import type { Span } from '../../upstream/git/span.js';
import { warningsIn } from '../../upstream/notes/warnings.js';
import type { Upstream } from '../../upstream/upstream.js';
import { tooFewDefaults } from '../coverage.js';
import type { Coverage, KeyFate, SettingChange, UpgradeResult } from '../result.js';
import { announce, withNames } from './announce.js';
import { concernsOf, type Judged, placeOf } from './findings.js';
import { usedKeys, type WeighedKey, weighKey } from './keys.js';
import { changesOf, doubtsOf, warnedOf } from './rows.js';

const URGENCY = ['required', 'default', 'removed', 'ignored', 'shape', 'deprecated', 'added', 'documented'];
/** Where at most one key in this many is known, the config may be another program's. */
const FEW_KEYS = 5;

type SettingsReview = Pick<
  UpgradeResult,
  'settings' | 'uncompared' | 'keys' | 'breaking' | 'coverage' | 'found' | 'config' | 'notes' | 'tooLittle' | 'problems'
>;

/** Asks what became of each key of the user's, and of each setting that differs. */
export async function reviewSettings(upstream: Upstream, span: Span, instances?: Instance[]): Promise<SettingsReview> {
  const { subject, access, repository } = upstream;
  access.progress(`reading the settings of ${span.from.name} and ${span.to.name}`);
  const charts = instances?.flatMap(({ kind, pin }) =>
    kind === 'container' ? [] : (pin?.name.split('/').at(-1) ?? ''),
  );
  const sides = await readSides(upstream, span, charts);
  const all = [sides.to, sides.from].flatMap(({ source, reference }) => [...source.settings, ...reference.settings]);
  const configs = instances ? configsOf(instances, all, [subject.name, repository.project]) : [];

  const used = configs.map((config) => ({ config, keys: usedKeys(config) }));
  const names = used.flatMap(({ keys }) => keys.flatMap((key) => key.names));
  const { differences, fateOf, unread, hasCode } = await compareVersions(upstream, span, sides, names);
  const judged = used.map(({ config, keys }) => ({ config, keys: keys.map((key) => weighKey(key, fateOf)) }));
  const concerns = concernsOf(differences, judged, sides);
  const { coverage, config } = howMuchWasRead(judged, sides);
  // With no code whose lines would show a change, only the declarations tell of defaults.
  const tooLittle =
    instances && (tooFewKeys(judged) ?? (hasCode || differences.length > 0 ? undefined : tooFewDefaults(coverage)));
  // What another program's config leaves out says nothing of this one.
  for (const each of tooLittle ? concerns : []) if (['default', 'required'].includes(each.row.change)) each.places = [];

  const keys = judged.flatMap((each) =>
    each.keys.map(({ key, shown, fate, replacedBy, url, witnesses }): KeyFate => {
      return { name: shown, ...placeOf(key, each.config), fate, replacedBy, url: url ?? witnesses[0]?.url };
    }),
  );
  const { lines, ...notes } = await upstream.notes.between(span.from, span.to);
  const breaking = withNames(warningsIn(lines), keys);
  const doubts = [
    ...doubtsOf(concerns, sides, subject.dismiss),
    ...breaking.flatMap((each) => warnedOf(each, keys, subject.dismiss)),
  ].sort((a, b) => +b.mayAffectYou - +a.mayAffectYou);
  const weight = ({ affectsYou, announced }: SettingChange): number =>
    +affectsYou + +(affectsYou && announced === false);
  const unsearched = unread.filter((message) => !sides.failures.some((each) => each.message.endsWith(message)));
  return {
    settings: announce(changesOf(concerns, sides, subject.dismiss), { lines, ...notes }).sort(
      (a, b) => weight(b) - weight(a) || URGENCY.indexOf(a.change) - URGENCY.indexOf(b.change),
    ),
    uncompared: firstOfEach(doubts, ({ key }) => key),
    keys,
    breaking,
    coverage,
    found: whatWasFound([...sides.to.source.settings, ...sides.to.reference.settings]),
    config: instances && config,
    notes,
    tooLittle,
    problems: [...sides.failures, ...unsearched.map((message) => new Unreadable('source', message))].map(
      ({ problem }) => problem,
    ),
  };
}

function howMuchWasRead(judged: Judged[], sides: Sides): Required<Pick<UpgradeResult, 'coverage' | 'config'>> {
  const all = judged.flatMap(({ keys }) => keys);
  const counted = all.filter(({ key, shown }) => key.kind !== 'word' || shown);
  const unread = judged.flatMap(({ config }) =>
    config.instance.unread.map((part) => ({ ...placeOf(part, config), what: part.what, reason: part.reason })),
  );
  const tables = all.flatMap(({ key: { file, part } }) => (part.at ? { file, table: part.at.join('.') } : []));
  const matched = counted.filter(({ shown }) => shown).length;
  return {
    coverage: { ...countSettings(sides), configKeys: counted.length, matched, unread },
    config: {
      tables: firstOfEach(tables, ({ file, table }) => `${file} ${table}`),
      unknown: counted.flatMap(({ key: { file, line }, fate }) => (fate === 'foreign' ? { file, line } : [])),
    },
  };
}

/** Why the config was not reviewed, if it was not. */
function tooFewKeys(judged: Judged[]): string | undefined {
  // Many images take variables such as `TZ` and `PUID`, which say nothing about the program in them.
  const isTelling = ({ key: { kind, name }, shown }: WeighedKey): unknown =>
    shown ?? (kind !== 'word' && (kind !== 'variable' || (isOwnVariable(name) && !/^P?[UG]ID$|^UMASK/.test(name))));
  const keys = judged.flatMap((each) => (each.config.isChore ? [] : each.keys.filter(isTelling)));
  const known = keys.filter(({ fate }) => fate !== 'foreign');
  const isDeployed = judged.some(({ config: { instance } }) => instance.kind !== 'files');
  if (keys.length === 0) return isDeployed ? undefined : 'No key was found in your config, so it was not reviewed.';
  if (isDeployed && known.length === 0)
    return 'No key of your config matched a setting, so it may be that of another program.';
  if (!isDeployed && known.length * FEW_KEYS <= keys.length) {
    const share = known.length === 0 ? 'No key' : 'Few keys';
    return `${share} of your config matched a setting. If it is this program's config, name the table that holds them with --config-root.`;
  }
  const isInSource = ({ witness }: Testimony): boolean => witness !== 'docs' && witness !== 'sample';
  if (known.some((key) => key.known > 0 || key.witnesses.some(isInSource))) return undefined;
  return 'Only the docs and samples have your keys, so nothing shows what the program does with them.';
}

/** Counts each setting of either version once. A table of further settings is none. */
function countSettings({ from, to }: Sides): Pick<Coverage, 'settings' | 'withDefault'> {
  const hasDefault = new Map<string, boolean>();
  for (const side of [to, from]) {
    for (const catalog of [side.source, side.reference]) {
      for (const { key } of catalog.settings.filter((each) => !catalog.isTable(each.key))) {
        const name = to.source.find(key)?.key ?? key;
        hasDefault.set(name, hasDefault.get(name) || bestDefault(defaultsAt(side, key))?.kind === 'value');
      }
    }
  }
  return { settings: hasDefault.size, withDefault: [...hasDefault.values()].filter(Boolean).length };
}
