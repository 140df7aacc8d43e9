import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';

export class Source {
  constructor(
    readonly repository: Repository,
    readonly access: Access,
  ) {}
}
