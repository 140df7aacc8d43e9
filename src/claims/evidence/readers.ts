import { type Evidence, type EvidenceKind, type EvidenceOf, kindOf } from '../../watch/evidence.js';
import { bugReader } from './bug.js';
import { fileReader } from './file.js';
import { pageReader } from './page.js';
import type { EvidenceReader } from './reader.js';
import { runReader } from './run.js';
import { seenReader } from './seen.js';
import { urlReader } from './url.js';

const READERS: { [K in EvidenceKind]: EvidenceReader<EvidenceOf<K>> } = {
  page: pageReader,
  file: fileReader,
  url: urlReader,
  bug: bugReader,
  seen: seenReader,
  run: runReader,
};

export function readerFor(evidence: Evidence): EvidenceReader<Evidence> {
  return READERS[kindOf(evidence)] as EvidenceReader<Evidence>;
}
