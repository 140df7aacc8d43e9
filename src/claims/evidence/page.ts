import { Unreadable } from '../../base/errors.js';
import type { EvidenceOf } from '../../watch/evidence.js';
import type { EvidenceReader } from './reader.js';

export const pageReader: EvidenceReader<EvidenceOf<'page'>> = {
  basis: 'docs',
  label: (evidence) => String(evidence.page),
  read: () => Promise.reject(new Unreadable('source', 'page evidence cannot be read yet')),
};
