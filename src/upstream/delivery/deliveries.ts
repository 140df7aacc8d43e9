import type { Subject, TrackEntry } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import type { Version } from '../git/versions.js';
import type { Tracked } from './tracked.js';

export interface Deliveries {
  /** Answers for all entries at once, in their order. What cannot be read is in each item's `problems`. */
  track(entries: TrackEntry[], versions: Version[]): Promise<Tracked[]>;
}

export function openDeliveries(_subject: Subject, _repository: Repository, _access: Access): Deliveries {
  return { track: async () => [] };
}
