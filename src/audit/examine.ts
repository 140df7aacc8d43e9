import { sha256 } from '../base/digest.js';
import { distinctProblems, orUnreadable, type Problem, Unreadable } from '../base/errors.js';
import { once } from '../base/once.js';
import { sentencesOf } from '../prose/sentences.js';
import { readSettings } from '../settings/read-settings.js';
import type { Setting } from '../settings/setting.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import { CodeText } from './code-text.js';
import { type Candidate, type Finding, toFinding } from './finding.js';
import type { Rule, Scene } from './rule.js';
import { missingLogLine } from './rules/missing-log-line.js';
import { missingPath } from './rules/missing-path.js';
import { pendingItem } from './rules/pending-item.js';
import { referenceDefault } from './rules/reference-default.js';
import { statedDefault } from './rules/stated-default.js';

export const RULES: Rule[] = [referenceDefault, statedDefault, missingLogLine, missingPath, pendingItem];

export interface Examination {
  /** The proven ones first. */
  found: { finding: Finding; claim: Candidate['claim'] }[];
  pages: number;
  problems: Problem[];
}

/** Applies every rule to one version. Throws `Unreadable` when its docs cannot be listed. */
export async function examine(upstream: Upstream, version: Version): Promise<Examination> {
  upstream.access.progress(`auditing the docs of ${version.name}`);
  const [{ pages, problems }, settings] = await Promise.all([
    upstream.docs.all(version),
    readSettings(upstream, version),
  ]);
  const readable = (side: Setting[] | Unreadable = []): Setting[] => {
    if (!(side instanceof Unreadable)) return side;
    problems.push(side.problem);
    return [];
  };
  const [reference, source] = [readable(settings.reference), readable(settings.source)];
  const scene: Scene = {
    upstream,
    version,
    pages,
    problems,
    // Without the source, a page that is right would be held against a reference that is wrong.
    settings: { reference: settings.source instanceof Unreadable ? [] : reference, source },
    sentences: once(() => pages.flatMap(sentencesOf)),
    code: once(async () => {
      const code = await CodeText.read(upstream, version.commit);
      problems.push(...code.failures.map(({ problem }) => problem));
      return code;
    }),
  };

  const inputs = [
    version.name,
    version.commit,
    upstream.repository.url(''),
    sha256(JSON.stringify([pages, scene.settings])),
  ];
  const found = new Map<string, Examination['found'][number]>();
  for (const rule of RULES) {
    for (const candidate of await apply(rule, scene, inputs)) {
      const finding = toFinding(rule.kind, candidate);
      const earlier = found.get(finding.id)?.finding;
      if (!earlier || (earlier.doubt && !finding.doubt)) found.set(finding.id, { finding, claim: candidate.claim });
    }
  }
  const provenFirst = [...found.values()].sort(
    (a, b) => Number(Boolean(a.finding.doubt)) - Number(Boolean(b.finding.doubt)),
  );
  return { found: provenFirst, pages: pages.length, problems: distinctProblems(problems) };
}

/** What a rule found when everything could be read is remembered by the rule's inputs. */
async function apply(rule: Rule, scene: Scene, inputs: unknown[]): Promise<Candidate[]> {
  const { cache } = scene.upstream.access;
  const key = [rule.kind, ...inputs];
  const remembered = cache.get<Candidate[]>('audit', key);
  if (remembered) return remembered;
  const candidates = await orUnreadable(rule.find(scene));
  if (candidates instanceof Unreadable) {
    scene.problems.push(candidates.problem);
    return [];
  }
  if (!rule.live && scene.problems.length === 0) cache.set('audit', key, candidates);
  return candidates;
}
