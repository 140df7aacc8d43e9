import { Unreadable } from '../../base/errors.js';
import type { EvidenceOf } from '../../watch/evidence.js';
import type { EvidenceReader } from './reader.js';

export const bugReader: EvidenceReader<EvidenceOf<'bug'>> = {
  basis: 'tracker',
  label: (evidence) => String(evidence.bug),
  read: () => Promise.reject(new Unreadable('source', 'bug evidence cannot be read yet')),
};
