import type { Change, Status } from '../snapshot/snapshot.js';
import { bullets, code, link, text } from './markdown.js';
import { claimWords, evidenceList, itemLink } from './status-markdown.js';
import { titleOf } from './status-words.js';

/** The blocks of Markdown that back up a change in a report. */
export function evidenceOf({ kind, subject, version, after, detail }: Change, status: Status): (string | undefined)[] {
  switch (kind) {
    case 'verdict':
    case 'value':
    case 'evidence-lost': {
      const claim = status.claims.find(({ id }) => id === subject);
      return claim ? [claimWords(claim), evidenceList(claim.at[version ?? '']?.evidence ?? [])] : [];
    }
    case 'delivery':
    case 'state':
    case 'labels': {
      const item = status.tracked.find(({ number }) => `#${number}` === subject);
      if (!item) return [];
      const { commit, revertedBy, reason } = item.delivery;
      const facts = [
        `${itemLink(item)} ${text(titleOf(item))}`.trim(),
        item.fixedBy && `Its fix is ${code(`#${item.fixedBy}`)}.`,
        commit && `The commit is ${code(commit.slice(0, 8))}.`,
        revertedBy && `It was undone by ${code(revertedBy.slice(0, 8))}.`,
        reason && text(reason),
      ];
      return [bullets(facts.filter((fact) => typeof fact === 'string'))];
    }
    case 'release': {
      const ids = status.claims.filter(({ at }) => at[subject]?.notRechecked).map(({ id }) => code(id));
      return ids.length > 0
        ? [`These rest on an observation of another version, and are not rechecked: ${ids.join(', ')}.`]
        : [];
    }
    case 'unreadable':
      return [text(detail ?? '')];
    case 'finding': {
      const sides = status.audits?.[version ?? '']?.findings.find(({ id }) => id === subject)?.sides ?? [];
      const lines = sides.map(({ where, url, quote }) => `${link(code(where), url)}: ${code(quote)}`);
      return after
        ? [bullets(lines), `If it is no contradiction, add ${code(subject)} to the watch's ${code('dismiss')}.`]
        : [];
    }
    case 'wording':
    case 'tag-moved':
      return [];
  }
}
