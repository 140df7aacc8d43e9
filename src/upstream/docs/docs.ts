import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import type { Version } from '../git/versions.js';

export interface Docs {
  /** Whether the docs are published apart from the source, so that they can lag the branch. */
  readonly published: boolean;
  /** Whether the docs of this version are there and readable now. */
  serves(version: Version): Promise<boolean>;
}

export function openDocs(_subject: Subject, _repository: Repository, _access: Access): Docs {
  return { published: true, serves: async () => false };
}
