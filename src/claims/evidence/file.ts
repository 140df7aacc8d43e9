import { Unreadable } from '../../base/errors.js';
import type { EvidenceOf } from '../../watch/evidence.js';
import type { EvidenceReader } from './reader.js';

export const fileReader: EvidenceReader<EvidenceOf<'file'>> = {
  basis: 'source',
  label: (evidence) => String(evidence.file),
  read: () => Promise.reject(new Unreadable('source', 'file evidence cannot be read yet')),
};
