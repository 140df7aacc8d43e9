import { Catalog } from '../settings/catalog.js';
import { problemsOf, readAllSettings } from '../settings/read-settings.js';
import type { Span } from '../upstream/git/span.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import { compareVersions } from './compare.js';
import type { Name, NameFate, NameStatus } from './fate.js';
import { filesOf, linked, unseen } from './hear.js';
import { readSides } from './sides.js';
import { weighStatus } from './weigh.js';
import { fromDeclarations, settingsNamed } from './witnesses/declaration.js';
import { mayHoldNames, searchFiles } from './witnesses/in-files.js';

/** The upstream with its settings detected, unless its watch says where they are. */
function withSettings(upstream: Upstream): Upstream {
  const { subject } = upstream;
  return subject.settings ? upstream : { ...upstream, subject: { ...subject, settings: { auto: true } } };
}

/** Whether one version offers, deprecates, ignores or refuses each name, in their order. Ask for all names at once. */
export async function statusesAt(upstream: Upstream, version: Version, names: Name[]): Promise<NameStatus[]> {
  const read = await readAllSettings(withSettings(upstream), version);
  const catalogs = (['source', 'reference'] as const).flatMap((kind) =>
    Array.isArray(read[kind]) ? new Catalog(read[kind], kind) : [],
  );
  const files = await filesOf(upstream, version);
  const { said, unread } = await searchFiles(upstream, names, files);
  return names.map((name, index) =>
    weighStatus(name, [
      ...catalogs.flatMap((catalog) => fromDeclarations(name, catalog, upstream.repository.project)),
      ...linked(upstream, version, said[index] ?? []),
      ...mayHoldNames(unread, files.length),
      ...problemsOf(read).map((problem) => unseen(problem, 'unread')),
    ]),
  );
}

/** What became of each name between two versions, in their order. Ask for all names at once. */
export async function fatesBetween(upstream: Upstream, span: Span, names: Name[]): Promise<NameFate[]> {
  const sides = await readSides(withSettings(upstream), span);
  const { differences, fateOf } = await compareVersions(upstream, span, sides, names);
  const changed = differences.filter(
    ({ change, doubt }) => !doubt && ['default', 'shape', 'required'].includes(change),
  );
  return names.map((name) => {
    const fate = fateOf(name);
    const key = settingsNamed(name, sides.to.source, upstream.repository.project)[0]?.key;
    const row =
      fate.fate === 'same' ? changed.find((each) => each.key === key || each.names.includes(name.name)) : undefined;
    return row ? { ...fate, fate: row.change as NameFate['fate'], before: row.before, after: row.after } : fate;
  });
}
