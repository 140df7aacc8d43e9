import { orUnreadable, Unreadable } from '../base/errors.js';
import { declarationsOf } from '../claims/evidence/setting.js';
import type { Span } from '../upstream/git/span.js';
import type { Upstream } from '../upstream/upstream.js';
import type { SourceEvidence } from './read-moments.js';

/** The paths and globs whose commits can change the evidence. A setting's are those that declare it at either end. */
export async function filesOf(evidence: SourceEvidence, { from, to }: Span, upstream: Upstream): Promise<string[]> {
  if ('file' in evidence) return [evidence.file];
  const paths: string[] = [];
  for (const version of [from, to]) {
    // What cannot be read here is a problem of the reading at that version.
    const read = await orUnreadable(declarationsOf(evidence.setting, { upstream, version }));
    for (const { citation, default: given } of read instanceof Unreadable ? [] : read.settings) {
      paths.push(citation.path, ...(given.kind === 'value' && given.citation ? [given.citation.path] : []));
    }
  }
  return paths;
}
