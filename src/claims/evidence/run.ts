import { Unreadable } from '../../base/errors.js';
import type { EvidenceOf } from '../../watch/evidence.js';
import type { EvidenceReader } from './reader.js';

export const runReader: EvidenceReader<EvidenceOf<'run'>> = {
  basis: 'observed',
  label: (evidence) => String(evidence.run),
  read: () => Promise.reject(new Unreadable('source', 'run evidence cannot be read yet')),
};
