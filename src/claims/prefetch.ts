import { orUnreadable, Unreadable } from '../base/errors.js';
import type { Upstream } from '../upstream/upstream.js';
import { allEvidence } from '../watch/evidence.js';
import { readerFor } from './evidence/readers.js';
import type { Background } from './look.js';
import type { RememberedReadings } from './remembered.js';

/** Fetches all the files that the claims will read in one request, since a partial clone would ask for each alone. */
export async function prefetchBlobs(
  upstream: Upstream,
  readers: RememberedReadings[],
  { obstacle }: Background,
): Promise<void> {
  const wanted = await Promise.all(
    readers.flatMap((reader) =>
      allEvidence(upstream.subject)
        .filter((evidence) => !obstacle?.(evidence, reader.version))
        .map(async (evidence) => {
          if (await reader.recall(evidence)) return [];
          const context = { upstream, version: reader.version };
          return orUnreadable(readerFor(evidence).blobs?.(evidence, context) ?? Promise.resolve([]));
        }),
    ),
  );
  await upstream.repository.blobs.prefetch(wanted.flatMap((ids) => (ids instanceof Unreadable ? [] : ids)));
}
