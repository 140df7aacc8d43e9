import { proseOf, type Sentence, unmarked } from '../../prose/sentences.js';
import { parseItemReference, sameRepo } from '../../watch/names.js';
import { type DoubtId, doubtsAmong } from '../doubts.js';
import { type Candidate, candidateAt, outcomeOf, type Rule } from '../finding.js';

const PENDING =
  /#\d+\)?,? (\(|(is|remains|which is) (still )?)pending|\bpending:? (in |on |see )?(the )?((fix|issue|PR|pull request) (in )?)?\(?#\d|\b(not (yet|landed|merged|been (merged|fixed))|unmerged|still open|is open|open (issue|PR|pull request)|proposes|awaiting|waiting (on|for)|blocked (on|by)|will (fix|add|be|land|ship)|(until|once) .{0,30}#\d+ (lands|ships|merges|is (merged|fixed|resolved)))\b/i;
/** An item can track work that goes on after a first fix. */
const TRACKED = /\b(track(s|ed|ing)|proposed|planned|in progress|known (issue|bug|limitation))\b/i;
/** One that tracks a fault ends with its fix. */
const FAULT = /\b(fix|repair|bug|defect|regression)\b/i;
const DONE =
  /(?<!(?:be|is|not|yet|been) )\b(fixed|resolved|added|landed|shipped|merged|introduced|implemented|closed) (in|by|with|as)\b|#\d+\)? (has )?(fixed|resolved|added|landed|shipped|introduced|removed)\b/i;

export const pendingItem: Rule = {
  kind: 'pending-item',
  description: 'The docs call an issue or PR pending, although the version has its fix.',
  live: true,
  compares: 'pending items',
  async find(audited) {
    const { upstream, version, sentences, problems } = audited;
    const mentions = sentences()
      .flatMap((sentence) => pendingIn(sentence, upstream.subject.repo))
      .filter(({ sentence }) => audited.otherTime(sentence) !== 'record');
    const numbers = [...new Set(mentions.map(({ number }) => number))];
    if (numbers.length === 0) return outcomeOf([], 0);
    const fixes = new Map(upstream.subject.track.map((entry) => [entry.number, entry]));
    const items = await upstream.deliveries.track(
      numbers.map((number) => fixes.get(number) ?? { number }),
      [version],
    );
    // Whoever reads no tracker has chosen to go by git alone.
    if (upstream.subject.issues.from !== 'none')
      problems.push(...items.filter(({ fromTracker }) => !fromTracker).flatMap((item) => item.problems));

    const found = mentions.flatMap(({ number, sentence, doubt }): Candidate | [] => {
      const item = items[numbers.indexOf(number)];
      if (!item?.delivery.at[version.name]) return [];
      const { commit = version.commit, first } = item.delivery;
      return candidateAt(sentence, {
        subject: `#${number}`,
        summary: `The docs call #${number} pending, but this version has its fix.`,
        against: {
          where: commit.slice(0, 8),
          url: upstream.repository.url(`commit/${commit}`),
          quote: `${item.fixedBy ? `fixed by #${item.fixedBy}` : 'its change is here'}${first ? `, first in ${first}` : ''}`,
        },
        doubts: doubtsAmong(doubt ?? audited.otherTime(sentence)),
        identity: [number],
        says: `#${number} is still pending.`,
        has: unmarked(sentence.text),
      });
    });
    return outcomeOf(found, mentions.length);
  },
};

function pendingIn(
  sentence: Sentence,
  repo: string | undefined,
): { number: number; sentence: Sentence; doubt?: DoubtId }[] {
  const prose = proseOf(sentence.text);
  if (!/#\d/.test(prose) || DONE.test(prose) || !(PENDING.test(prose) || TRACKED.test(prose))) return [];
  const linked = sentence.links.flatMap((link) => parseItemReference(link) ?? []);
  const numbers = [...prose.matchAll(/(?<![\w/&])#([1-9]\d{0,8})\b/g)].map(([, number]) => Number(number));
  const isOurs = (number: number): boolean =>
    linked.every((link) => link.number !== number || !link.repo || !repo || sameRepo(link.repo, repo));
  const isPlain = PENDING.test(prose) || FAULT.test(prose);
  const doubt = new Set(numbers).size > 1 ? 'several-items' : isPlain ? undefined : 'tracks-more';
  return numbers.filter(isOurs).map((number) => ({ number, sentence, doubt }));
}
