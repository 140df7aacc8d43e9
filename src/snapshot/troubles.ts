import type { Problem } from '../base/errors.js';
import { DAY_MS } from '../base/limits.js';
import type { Change, Trouble } from './snapshot.js';

/** Problems with one identity are one trouble, whatever the failure says each time. */
const identityOf = ({ source, version, skipped }: Problem): string => `${source} ${version ?? ''} ${skipped ?? false}`;

/** Notes since when each source has had a problem, and tells once of each that has lasted a day. */
export function followTroubles(
  stored: Trouble[],
  problems: Problem[],
  now: Date,
): { troubles: Trouble[]; changes: Change[] } {
  const earlier = new Map(stored.map((trouble) => [identityOf(trouble), trouble]));
  const changes = new Map<string, Change>();
  const troubles = problems.map((problem): Trouble => {
    const { since, said } = earlier.get(identityOf(problem)) ?? { since: now.toISOString() };
    const isDue = !said && !problem.skipped && now.getTime() - Date.parse(since) >= DAY_MS;
    if (isDue && !changes.has(problem.source)) {
      const { source, message } = problem;
      changes.set(source, {
        kind: 'unreadable',
        subject: source,
        version: null,
        before: 'readable',
        after: 'unreadable',
        detail: message,
      });
    }
    return { ...problem, since, said: said || isDue || undefined };
  });
  return { troubles, changes: [...changes.values()] };
}

/** The same for two lists of troubles that differ only in what the failures said. */
export function troubleStates(troubles: Trouble[]): string[] {
  return [...new Set(troubles.map((trouble) => `${identityOf(trouble)} ${trouble.said ?? false}`))].sort();
}
