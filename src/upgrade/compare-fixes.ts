import type { Problem } from '../base/errors.js';
import type { Tracked } from '../upstream/delivery/tracked.js';
import type { FixChange } from './result.js';

const URGENCY: FixChange['change'][] = ['lost', 'gained', 'lacking'];

/** The tracked fixes that TO gains, loses or still lacks. One that is unknown at either version is a problem. */
export function compareFixes(
  tracked: Tracked[],
  from: string,
  to: string,
): { fixes: FixChange[]; problems: Problem[] } {
  const fixes: FixChange[] = [];
  const problems = tracked.flatMap((item) => item.problems);
  for (const { number, title, url, delivery, problems: own } of tracked) {
    const unsure = [from, to].filter((name) => typeof delivery.at[name] !== 'boolean');
    const [had, has] = [delivery.at[from], delivery.at[to]];
    if (unsure.length === 0) {
      if (!had || !has) fixes.push({ number, change: had ? 'lost' : has ? 'gained' : 'lacking', title, url, delivery });
    } else if (own.length === 0) {
      const why = delivery.reason ? `: ${delivery.reason}` : '';
      problems.push({ source: 'git', message: `cannot tell whether #${number} is in ${unsure.join(' or ')}${why}` });
    }
  }
  return { fixes: fixes.sort((a, b) => URGENCY.indexOf(a.change) - URGENCY.indexOf(b.change)), problems };
}
