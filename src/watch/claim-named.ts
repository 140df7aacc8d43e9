import { UsageError } from '../base/errors.js';
import { nearest } from '../base/words.js';
import type { Claim, Subject } from './watch.js';

/** The claim that a user named. */
export function claimNamed({ name, claims }: Subject, id: string): Claim {
  const claim = claims.find((each) => each.id === id);
  if (claim) return claim;
  const meant = nearest(
    id,
    claims.map((each) => each.id),
  );
  throw new UsageError(`the watch ${name} has no claim "${id}"${meant ? `; did you mean ${meant}?` : ''}`);
}
