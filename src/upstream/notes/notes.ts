import type { Problem } from '../../base/errors.js';
import { once, remembered } from '../../base/once.js';
import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import type { Version } from '../git/versions.js';
import type { NotesKind } from './files.js';

/** One line of release notes. */
export interface NoteLine {
  /** The release that it is about. What names no version belongs to the newer end of the range. */
  release: string;
  /** As it is written, with its markup. */
  text: string;
  kind: NotesKind;
  /** Of a heading in a file. A lower level holds the higher ones that follow it. */
  level?: number;
  /** How far it is indented in its file. */
  indent?: number;
  /** Undefined for a release on GitHub. */
  file?: string;
  line: number;
  url?: string;
}

export interface ReleaseNotes {
  /** Empty where there are no notes. */
  lines: NoteLine[];
  /** The files that were quoted, and `GitHub's releases`. */
  sources: string[];
  /** The releases of the range for which no changelog was found. What they announced is not known. */
  missing: string[];
  /** What may hold notes, and could not be read. */
  problems: Problem[];
}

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
