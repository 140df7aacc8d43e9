import { sha256 } from '../base/digest.js';
import { distinctProblems, orUnreadable, type Problem, Unreadable } from '../base/errors.js';
import { groupBy } from '../base/lists.js';
import { kindOfPath } from '../code/paths.js';
import { Programs } from '../fate/programs.js';
import { Catalog } from '../settings/catalog.js';
import { problemsOf, readSettings } from '../settings/read-settings.js';
import type { Setting } from '../settings/setting.js';
import { isDetected } from '../upstream/docs/address.js';
import { expectFiles } from '../upstream/git/read-ahead.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { SettingsConfig, Subject } from '../watch/watch.js';
import { Audited } from './audited.js';
import { type Coverage, coverageOf } from './coverage.js';
import { isHidden } from './doubts.js';
import { editsFor } from './edits.js';
import { type Candidate, type Finding, findingId, type Outcome, outcomeOf, type Rule, toFinding } from './finding.js';
import { deadLink } from './links/links.js';
import { readmeOf } from './readme.js';
import { listedValue } from './rules/listed-value.js';
import { missingLogLine } from './rules/missing-log-line.js';
import { missingPath } from './rules/missing-path.js';
import { badExample, unknownName } from './rules/names.js';
import { pendingItem } from './rules/pending-item.js';
import { referenceDefault } from './rules/reference-default.js';
import { requiredVersion } from './rules/required-version.js';
import { statedDefault } from './rules/stated-default.js';
import { partOf } from './source/code-text.js';

export const RULES: Rule[] = [
  referenceDefault,
  statedDefault,
  unknownName,
  badExample,
  listedValue,
  deadLink,
  requiredVersion,
  missingLogLine,
  missingPath,
  pendingItem,
];

const SHALLOW = 'the clone is shallow, so what was removed may go unseen; run git fetch --unshallow --tags in it';

export interface Examination {
  /** The proven ones first. */
  found: { finding: Finding; candidate: Candidate }[];
  /** Whether the docs, in these words, still differ from the source as that finding says, however weak the evidence. */
  differs(id: string, quote: string): boolean;
  pages: number;
  /** Those of the pages and of the README. */
  paths: string[];
  /** Its path in the repository, where it was read beside the docs. */
  readme?: string;
  /** The source's. */
  settings: Setting[];
  coverage: Coverage;
  problems: Problem[];
}

/** Applies every rule to one version. Throws `Unreadable` when its docs cannot be listed. */
export async function examine(upstream: Upstream, version: Version): Promise<Examination> {
  upstream.access.progress(`auditing the docs of ${version.name}`);
  const hasDocsInSource = isDetected(upstream.subject.docs);
  expectFiles(upstream.repository, [version.commit], (path) =>
    partOf(path) ? kindOfPath(path) !== 'vendored' : hasDocsInSource && !/test|vendored/.test(kindOfPath(path)),
  );
  // One after the other, since each takes much memory while it parses.
  const { pages: docs, problems } = await upstream.docs.all(version);
  if (await upstream.repository.isShallow()) problems.push({ source: 'git', message: SHALLOW });
  const front = await orUnreadable(readmeOf(upstream, version));
  if (front instanceof Unreadable) problems.push(front.problem);
  const readme = front instanceof Unreadable ? undefined : front;
  const pages = readme ? [...docs, readme.page] : docs;
  const config = settingsToRead(upstream.subject);
  const sides = await readSettings(upstream, version, config);
  problems.push(...problemsOf(sides));
  const readable = (side: Setting[] | Unreadable = []): Setting[] => (side instanceof Unreadable ? [] : side);
  const [reference, source] = [readable(sides.reference), readable(sides.source)];
  // Without the source, a page that is right would be held against a reference that is wrong.
  const settings = { reference: sides.source instanceof Unreadable ? [] : belowRoot(reference, source), source };
  const programs = await Programs.at(upstream, version);
  const audited = new Audited(upstream, version, pages, readme, settings, programs, problems);

  const inputs = [
    version.name,
    version.commit,
    upstream.repository.url(''),
    upstream.subject.name,
    sha256(JSON.stringify([pages, settings])),
  ];
  const outcomes: [Rule, Outcome][] = [];
  for (const rule of RULES) outcomes.push([rule, await apply(rule, audited, inputs)]);
  return {
    found: await findingsOf(outcomes, audited),
    differs: (id, quote) =>
      outcomes.some(([{ kind }, { found }]) =>
        found.some((each) => each.docs.quote === quote && findingId(kind, each) === id),
      ),
    pages: docs.length,
    paths: pages.map(({ path }) => path),
    readme: readme?.file,
    settings: source,
    coverage: coverageOf(outcomes, config),
    problems: upstream.access.gaps.addTo(distinctProblems(problems)),
  };
}

/** Each finding once, and the proven ones first. */
async function findingsOf(outcomes: [Rule, Outcome][], audited: Audited): Promise<Examination['found']> {
  const all = outcomes
    .flatMap(([{ kind }, { found }]) =>
      found.flatMap((each) => (isHidden(each) ? [] : [{ finding: toFinding(kind, each), candidate: each }])),
    )
    .sort((a, b) => Number(Boolean(a.finding.doubt)) - Number(Boolean(b.finding.doubt)));
  const copies = new Set<Finding>();
  for (const alike of groupBy(all, ({ finding }) => `${finding.subject}\n${finding.docs.quote}`).values()) {
    const areWritten = alike.length > 1 ? await Promise.all(alike.map((each) => isWritten(each.finding, audited))) : [];
    for (const [at, { finding }] of alike.entries())
      if (!areWritten[at] && areWritten.includes(true)) copies.add(finding);
  }
  const originals = all.filter(({ finding }) => !copies.has(finding));
  const found: Examination['found'] = [];
  for (const places of groupBy(originals, ({ finding }) => finding.id).values()) {
    const [{ finding, candidate }] = places as [Examination['found'][number]];
    const file = candidate.mend && !finding.doubt ? await orUnreadable(audited.fileOf(finding.page)) : undefined;
    const candidates = places.map((each) => each.candidate);
    const edits = file && !(file instanceof Unreadable) ? editsFor(candidates, file) : undefined;
    found.push({ finding: { ...finding, edits }, candidate });
  }
  return found;
}

/** A page may show a fault only because it includes another page or the README, where the fault is to be mended. */
async function isWritten({ page: path, docs }: Finding, audited: Audited): Promise<boolean> {
  const source = path === audited.readme?.page.path ? undefined : await orUnreadable(audited.sourceOf({ path }));
  if (!source || source instanceof Unreadable) return true;
  return (docs.quote.match(/[A-Za-z\d]+/g) ?? []).every((word) => source.text.includes(word));
}

/** Settings are detected for a repository that only flags name. A watch has to ask for that. */
export function settingsToRead(subject: Subject): SettingsConfig | undefined {
  return subject.settings ?? ('file' in subject ? undefined : { auto: true });
}

/** The source's root type may be one table of the config file, whose name then starts each key of the reference. */
function belowRoot(reference: Setting[], source: Setting[]): Setting[] {
  const catalog = new Catalog(source, 'source');
  return reference.map((setting) => {
    const { key, spelled = key } = setting;
    const [table = '', ...rest] = key.split('.');
    return !catalog.has(table) && catalog.has(rest.join('.')) ? { ...setting, key: rest.join('.'), spelled } : setting;
  });
}

/** What a rule found when everything could be read is remembered by the rule's inputs. */
async function apply(rule: Rule, audited: Audited, inputs: unknown[]): Promise<Outcome> {
  const { cache } = audited.upstream.access;
  const key = [rule.kind, ...inputs];
  const remembered = cache.get<Outcome>('audit', key);
  if (remembered) return remembered;
  const outcome = await orUnreadable(rule.find(audited));
  if (outcome instanceof Unreadable) {
    audited.problems.push(outcome.problem);
    return outcomeOf([], 0);
  }
  if (!rule.live && audited.problems.length === 0) cache.set('audit', key, outcome);
  return outcome;
}
