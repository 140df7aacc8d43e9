import { fingerprint } from '../../base/digest.js';
import { orUnreadable, Unreadable } from '../../base/errors.js';
import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import { branchVersion, type Version } from '../git/versions.js';
import type { Lead, Scope, Trace } from './trace.js';

/** What git shows of one lead. */
export interface Finding {
  trace: Trace | null;
  /** Why the trace may not be the whole story. */
  doubt?: Unreadable;
  has(commit: string): boolean | null;
}

const SHALLOW = 'the clone is shallow, so its history cannot be read; run git fetch --unshallow --tags in it';

/** Follows leads through the history. Commit ids fix the history, so an answer holds until one of the tips moves. */
export class Tracer {
  constructor(
    private readonly subject: Subject,
    private readonly repository: Repository,
    private readonly access: Access,
  ) {}

  async follow(leads: Lead[], versions: Version[]): Promise<Finding[]> {
    if (leads.length === 0) return [];
    const findings = await orUnreadable(this.#follow(leads, versions));
    return findings instanceof Unreadable
      ? leads.map(() => ({ trace: null, doubt: findings, has: () => null }))
      : findings;
  }

  async #follow(leads: Lead[], versions: Version[]): Promise<Finding[]> {
    const { cache } = this.access;
    const branch = await orUnreadable(branchVersion(this.repository));
    const scope = await this.#scope(branch instanceof Unreadable ? undefined : branch.commit, versions);
    const scopeKey = fingerprint(scope);
    const traces = leads.map((lead) => cache.get<Trace | null>('delivery', [scopeKey, lead]));
    const fresh = leads.filter((_, index) => traces[index] === undefined);
    const shallow = fresh.length > 0 && (await this.repository.isShallow());
    const found = fresh.length > 0 ? await (await import('./trace.js')).traceAll(fresh, scope, this.repository) : [];
    const doubt = shallow ? new Unreadable('git', SHALLOW) : branch instanceof Unreadable ? branch : undefined;
    return leads.map((lead, index) => {
      const stored = traces[index];
      const trace = stored === undefined ? (found.shift() ?? null) : stored;
      if (stored === undefined && !shallow) cache.set('delivery', [scopeKey, lead], trace);
      const has = (commit: string): boolean | null => trace?.has[scope.tips.indexOf(commit)] ?? null;
      return { trace, doubt, has: (commit) => (shallow ? has(commit) || null : has(commit)) };
    });
  }

  /** The same whichever of a watch's versions are asked about, so that one answer serves them all. */
  async #scope(branch: string | undefined, versions: Version[]): Promise<Scope> {
    const releases = await this.repository.releases();
    const pin = (await this.repository.refs()).tags.get(this.subject.release ?? '');
    const tips = [...releases, ...versions].map(({ commit }) => commit).concat(pin ?? [], branch ?? []);
    return { repo: this.subject.repo, releases, branch, tips: [...new Set(tips)].sort() };
  }
}
