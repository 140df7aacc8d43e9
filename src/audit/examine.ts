import { sha256 } from '../base/digest.js';
import { distinctProblems, orUnreadable, type Problem, Unreadable } from '../base/errors.js';
import { Catalog } from '../settings/catalog.js';
import { readSettings } from '../settings/read-settings.js';
import type { Setting } from '../settings/setting.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { SettingsConfig, Subject } from '../watch/watch.js';
import { Audited } from './audited.js';
import { type Coverage, coverageOf } from './coverage.js';
import { type Candidate, type Finding, toFinding } from './finding.js';
import { type Outcome, outcomeOf, type Rule } from './rule.js';
import { badExample } from './rules/bad-example.js';
import { deadLink } from './rules/dead-link.js';
import { missingLogLine } from './rules/missing-log-line.js';
import { missingPath } from './rules/missing-path.js';
import { pendingItem } from './rules/pending-item.js';
import { referenceDefault } from './rules/reference-default.js';
import { requiredVersion } from './rules/required-version.js';
import { statedDefault } from './rules/stated-default.js';
import { unknownName } from './rules/unknown-name.js';

export const RULES: Rule[] = [
  referenceDefault,
  statedDefault,
  unknownName,
  badExample,
  deadLink,
  requiredVersion,
  missingLogLine,
  missingPath,
  pendingItem,
];

export interface Examination {
  /** The proven ones first. */
  found: { finding: Finding; claim: Candidate['claim'] }[];
  pages: number;
  /** The source's. */
  settings: Setting[];
  coverage: Coverage;
  problems: Problem[];
}

/** Applies every rule to one version. Throws `Unreadable` when its docs cannot be listed. */
export async function examine(upstream: Upstream, version: Version): Promise<Examination> {
  upstream.access.progress(`auditing the docs of ${version.name}`);
  // One after the other, since each takes much memory while it parses.
  const { pages, problems } = await upstream.docs.all(version);
  const config = settingsToRead(upstream.subject);
  const sides = await readSettings(upstream, version, config);
  const readable = (side: Setting[] | Unreadable = []): Setting[] => {
    if (!(side instanceof Unreadable)) return side;
    problems.push(side.problem);
    return [];
  };
  problems.push(...sides.failed.map(({ error }) => error.problem));
  const [reference, source] = [readable(sides.reference), readable(sides.source)];
  // Without the source, a page that is right would be held against a reference that is wrong.
  const settings = { reference: sides.source instanceof Unreadable ? [] : belowRoot(reference, source), source };
  const audited = new Audited(upstream, version, pages, settings, problems);

  const inputs = [
    version.name,
    version.commit,
    upstream.repository.url(''),
    upstream.subject.name,
    sha256(JSON.stringify([pages, settings])),
  ];
  const outcomes: [Rule, Outcome][] = [];
  const found = new Map<string, Examination['found'][number]>();
  for (const rule of RULES) {
    const outcome = await apply(rule, audited, inputs);
    outcomes.push([rule, outcome]);
    for (const candidate of outcome.found) {
      const finding = toFinding(rule.kind, candidate);
      const earlier = found.get(finding.id)?.finding;
      if (!earlier || (earlier.doubt && !finding.doubt)) found.set(finding.id, { finding, claim: candidate.claim });
    }
  }
  const stated = await upstream.access.cache.memo('audit', ['stated', ...inputs], () => audited.statements().length);
  return {
    found: [...found.values()].sort((a, b) => Number(Boolean(a.finding.doubt)) - Number(Boolean(b.finding.doubt))),
    pages: pages.length,
    settings: source,
    coverage: coverageOf(
      outcomes,
      Math.max(stated, reference.filter((each) => each.default.kind === 'value').length),
      config !== undefined,
    ),
    problems: distinctProblems(problems),
  };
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
