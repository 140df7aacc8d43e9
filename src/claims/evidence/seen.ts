import type { EvidenceOf } from '../../watch/evidence.js';
import type { EvidenceReader } from './reader.js';

const withoutV = (name: string): string => name.replace(/^v(?=\d)/, '');

export const seenReader: EvidenceReader<EvidenceOf<'seen'>> = {
  basis: 'reported',
  label: ({ seen, at, by }) => `seen at ${at} on ${seen}${by ? ` by ${by}` : ''}`,
  async read({ seen, at, by, note }, { version }) {
    if (withoutV(at) !== withoutV(version.name)) return { found: false, reason: 'not observed', unobserved: true };
    return { found: true, quote: note?.trim() ?? `observed on ${seen}`, url: by?.match(/https?:\/\/[^\s)>]+/)?.[0] };
  },
};
