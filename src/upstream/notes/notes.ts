import { once, remembered } from '../../base/once.js';
import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import type { Version } from '../git/versions.js';
import type { ReleaseNotes } from './note.js';

/** What a project says of its releases. What cannot be read is in the answer's `problems`. */
export interface Notes {
  /** The notes of the releases after `from`, up to and with `to`; with no `from`, of all of them. */
  between(from: Version | undefined, to: Version): Promise<ReleaseNotes>;
}

export function openNotes(subject: Subject, repository: Repository, access: Access): Notes {
  const reader = once(async () => new (await import('./reader.js')).NotesReader(subject, repository, access));
  const read = new Map<string, Promise<ReleaseNotes>>();
  return {
    between: (from, to) => remembered(read, `${from?.name} ${to.name}`, async () => (await reader()).between(from, to)),
  };
}
