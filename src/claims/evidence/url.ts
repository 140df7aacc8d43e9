import { Unreadable } from '../../base/errors.js';
import type { EvidenceOf } from '../../watch/evidence.js';
import type { EvidenceReader } from './reader.js';

export const urlReader: EvidenceReader<EvidenceOf<'url'>> = {
  basis: 'site',
  label: (evidence) => String(evidence.url),
  read: () => Promise.reject(new Unreadable('source', 'url evidence cannot be read yet')),
};
