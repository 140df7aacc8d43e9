import type { Repository } from '../git/repository.js';
import type { Notes } from '../notes/notes.js';
import { findSquashes } from './by-content.js';
import { type InFiles, lookInFiles } from './contents.js';
import { Diffs } from './diffs.js';
import { spanOf } from './edits.js';
import { findEvents } from './events.js';
import type { Fix, Lead } from './fix.js';
import { FixHistory } from './fix-history.js';
import { type Commit, History } from './history.js';
import { listedTrace } from './listed-trace.js';
import { type Located, locate, type Sources } from './locate.js';
import { namesOf, prOf } from './messages.js';
import { mayHaveMerged, readPulls } from './pulls.js';
import { allTips, type Scope } from './scope.js';
import type { Original } from './suspect.js';
import { agreedTrace, type Trace, traceOf } from './trace.js';

/** What the history shows of one lead. */
export interface Answer extends Pick<Located, 'absent' | 'hint' | 'problems'> {
  trace?: Trace;
}

/** A fix, by the ids of its span, and a version to look for it in. */
export interface Look {
  commit: string;
  base?: string;
  tip: string;
}

/** The history of a scope, and what can be learnt from it. All leads share its git processes. */
export class Survey {
  static async open(repository: Repository, notes: Notes, scope: Scope): Promise<Survey> {
    const history = await History.read(repository, allTips(scope));
    return new Survey({ repository, notes, scope, history, diffs: new Diffs(repository) });
  }

  private constructor(private readonly sources: Sources) {}

  async follow(leads: Lead[]): Promise<Answer[]> {
    const { repository, history, diffs, scope } = this.sources;
    const searches = await locate(this.sources, leads);
    const cases = searches.map((search) => ({ search, fixes: search.fixes.map(withOriginals) }));
    const originals = cases.flatMap(({ fixes }) => fixes.flatMap(({ whole, parts }) => [whole, ...parts]));
    const events = await findEvents(history, diffs, originals, !repository.isLocal);
    return cases.map(({ search, fixes }) => {
      const traces = fixes.map(({ fix, whole, parts }) => {
        const partEvents = parts.map((part) => events.get(part) ?? []);
        return traceOf(fix, new FixHistory(history, fix, events.get(whole) ?? [], partEvents), history, scope);
      });
      const { lead, absent, hint, problems } = search;
      return { trace: agreedTrace(traces, lead.issue) ?? listedTrace(search, history, scope), absent, hint, problems };
    });
  }

  look(looks: Look[]): Promise<InFiles[]> {
    const { repository, history, diffs } = this.sources;
    const questions = looks.map(({ commit, base, tip }) => ({
      change: { commit: history.get(commit) as Commit, base },
      tip,
    }));
    return lookInFiles(repository, diffs, questions);
  }

  /** Whether each PR may have been merged into one of the branches that are not asked about. */
  async areElsewhere(leads: Lead[], branches: string[]): Promise<boolean[]> {
    const { repository, history, diffs, scope } = this.sources;
    const heads = leads.flatMap(({ head }) => head ?? []);
    const pulls = await readPulls(repository, history, allTips(scope), heads);
    // A branch that shares no history with ours, such as a published site, is never a PR's target.
    const related = new Map<string, Commit>();
    for (const commit of (await History.read(repository, branches, allTips(scope))).commits) {
      if (commit.parents.some((id) => related.has(id) || history.get(id))) related.set(commit.id, commit);
    }
    const pool = [...related.values()];
    const named = new Map(pool.map((commit) => [prOf(commit), commit]));
    const based = [...pulls.values()].filter(({ base }) => base);
    const matches = await findSquashes(history, diffs, based, pool);
    return leads.map(({ pr, head = '' }) => {
      const [pull, commit] = [pulls.get(head), named.get(pr)];
      return !!pull && (matches.get(pull)?.content === 'holds' || (!!commit && mayHaveMerged(history, pull, commit)));
    });
  }
}

function withOriginals(fix: Fix): { fix: Fix; whole: Original; parts: Original[] } {
  const { commit, base, pr, parts } = fix;
  // The only commit of a merged PR is the whole of it, under another name.
  const aliases = parts.length === 1 ? parts.flatMap((part) => namesOf(part)) : [];
  const written = Math.min(fix.written ?? Infinity, commit.authored, ...parts.map(({ authored }) => authored));
  return {
    fix,
    whole: { commit, base, written, names: [...new Set([...namesOf(commit, pr), ...namesOf(commit), ...aliases])] },
    parts: parts.map((part) => ({ ...spanOf(part), written, names: namesOf(part) })),
  };
}
