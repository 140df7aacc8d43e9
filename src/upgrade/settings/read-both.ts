import { orUnreadable, Unreadable } from '../../base/errors.js';
import { Catalog } from '../../settings/catalog.js';
import { whatWasFound } from '../../settings/found.js';
import { readAllSettings, type Settings } from '../../settings/read-settings.js';
import { namesOf, type Setting } from '../../settings/setting.js';
import type { Span } from '../../upstream/git/span.js';
import type { Upstream } from '../../upstream/upstream.js';
import type { ConfigDocument } from '../config/part.js';
import type { UnknownKey } from '../config/usage.js';
import { UserConfig } from '../config/user-config.js';
import type { Coverage, SettingChange, UpgradeResult } from '../result.js';
import { announce } from './announce.js';
import { bestDefault } from './compare-defaults.js';
import { compareSettings } from './compare-settings.js';
import { confirmRemoved } from './confirm-removed.js';
import { defaultsAt } from './default-change.js';
import type { Side, Sides } from './existence.js';
import { goneAsText } from './net.js';

const URGENCY: SettingChange['change'][] = ['default', 'removed', 'ignored', 'added', 'documented'];

export type SettingsReview = Pick<
  UpgradeResult,
  'settings' | 'uncompared' | 'coverage' | 'found' | 'config' | 'notes' | 'problems'
>;

/** Reads the settings of both versions, and compares them. */
export async function reviewSettings(
  upstream: Upstream,
  span: Span,
  documents?: ConfigDocument[],
): Promise<SettingsReview> {
  const { subject, access } = upstream;
  access.progress(`reading the settings of ${span.from.name} and ${span.to.name}`);
  const { sides, failures } = await readSides(upstream, span);
  const all = [sides.to, sides.from].flatMap(({ source, reference }) => [...source.settings, ...reference.settings]);
  const config =
    documents && new UserConfig(documents, all, [subject.name, ...(subject.repo?.split('/').slice(1) ?? [])]);

  const compared = compareSettings(sides, config);
  const confirmed = await orUnreadable(confirmRemoved(compared, upstream, span, sides));
  const caught = await orUnreadable(goneAsText(config?.overall.unknown ?? [], upstream, span));
  const differences = confirmed instanceof Unreadable ? compared : confirmed;
  const net = caught instanceof Unreadable ? new Map<UnknownKey, SettingChange>() : caught;
  const changes = [
    ...differences.filter((each) => 'change' in each),
    ...new Map([...net.values()].map((each) => [each.key, each])).values(),
  ];
  const notes = changes.length > 0 ? await upstream.notes.between(span.from, span.to) : undefined;
  const unknown = config?.overall.unknown.filter((each) => !net.has(each)) ?? [];
  const matched = (config?.overall.matched ?? 0) + net.size;
  const isUnannounced = ({ affectsYou, announced }: SettingChange): number => +(affectsYou && announced === false);
  return {
    settings: announce(changes, notes?.lines ?? []).sort(
      (a, b) =>
        +b.affectsYou - +a.affectsYou ||
        isUnannounced(b) - isUnannounced(a) ||
        URGENCY.indexOf(a.change) - URGENCY.indexOf(b.change),
    ),
    uncompared: differences.filter((each) => 'reason' in each).sort((a, b) => +b.mayAffectYou - +a.mayAffectYou),
    coverage: { ...counted(sides), configKeys: matched + unknown.length, matched },
    found: whatWasFound([...sides.to.source.settings, ...sides.to.reference.settings]),
    config: config && {
      tables: config.parts.flatMap(({ file, at }) => (at ? { file, table: at.join('.') } : [])),
      unknown: unknown.map(({ part, path }) => ({ file: part.file, line: part.lineOf(path) })),
    },
    notes: notes && { sources: notes.sources, missing: notes.missing, problems: notes.problems },
    problems: [...failures, confirmed, caught].flatMap((each) => (each instanceof Unreadable ? each.problem : [])),
  };
}

async function readSides(upstream: Upstream, { from, to }: Span): Promise<{ sides: Sides; failures: Unreadable[] }> {
  const read = [await readAllSettings(upstream, from), await readAllSettings(upstream, to)] as const;
  const failures = (reader: keyof Settings): Unreadable[] =>
    read.map((each) => each[reader]).filter((each) => each instanceof Unreadable);
  // If only one version were read, every setting would look added or removed.
  const list = (settings: Settings, reader: keyof Settings): Setting[] => {
    const given = settings[reader];
    return Array.isArray(given) && failures(reader).length === 0 ? given : [];
  };
  const side = (version: string, own: Settings, other: Settings): Side => {
    // An example or a page that lags behind must not keep alive what the source has dropped.
    const declared = new Set(list(other, 'source').flatMap((each) => (each.isDescribed ? [] : namesOf(each))));
    const source = list(own, 'source').filter(({ isDescribed, key }) => !(isDescribed && declared.has(key)));
    return {
      version,
      source: new Catalog(source, 'source'),
      reference: new Catalog(list(own, 'reference'), 'reference'),
    };
  };
  const sourceFailed = failures('source').length > 0;
  return {
    sides: { from: side(from.name, read[0], read[1]), to: side(to.name, read[1], read[0]), sourceFailed },
    failures: [...failures('source'), ...failures('reference')],
  };
}

/** Counts each setting of either version once. A table of further settings is none. */
function counted({ from, to }: Sides): Pick<Coverage, 'settings' | 'withDefault'> {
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
