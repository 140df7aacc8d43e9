import { distinctProblems, orUnreadable, type Problem, Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { Page } from '../../formats/markup/page.js';
import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import type { Version } from '../git/versions.js';
import type { Edition } from './edition.js';
import { editionOpener, gitPlace } from './open-edition.js';
import { cleanPath } from './paths.js';

/** Paths are relative to `docs.from`. What cannot be read throws `Unreadable`, and a version with no docs `VersionGone`. */
export interface Docs {
  /** Whether the docs are published apart from the source, so that they can lag the branch. */
  readonly published: boolean;
  /** Whether the docs of this version are there and readable now. */
  serves(version: Version): Promise<boolean>;
  /** Null when the version has docs, but not this page. */
  page(version: Version, path: string): Promise<Page | null>;
  /** The paths of all pages, sorted. */
  list(version: Version): Promise<string[]>;
  /** What `list` leaves out. */
  unlisted(version: Version): Promise<Problem[]>;
  /** Every listed page that can be read, each once, and what was wrong with the others. */
  all(version: Version): Promise<{ pages: Page[]; problems: Problem[] }>;
  /** The commit that the docs are read from, where they are in git. */
  commit(version: Version): Promise<string | undefined>;
  /** The blobs that `page` will ask for, where the docs are in git. */
  blobs(version: Version, path: string): Promise<string[]>;
}

export function openDocs(subject: Subject, repository: Repository, access: Access): Docs {
  const config = subject.docs;
  const open = config && editionOpener(config, subject, repository, access);
  const edition = once((name: string, commit: string): Edition => {
    if (!open) throw new Unreadable('docs', 'no docs are named; set docs.from or pass --docs', { skipped: true });
    return open({ name, commit, roles: [] });
  });

  /** Gives each problem its version, unless the message is the same at all of them. */
  async function at<T>(version: Version, read: (docs: Edition) => Promise<T>): Promise<T> {
    try {
      return await read(edition(version.name, version.commit));
    } catch (error) {
      if (error instanceof Unreadable && error.message.includes(version.name)) error.problem.version ??= version.name;
      throw error;
    }
  }

  const pageAt = once(async (name: string, commit: string, path: string): Promise<Page | null> => {
    const page = await edition(name, commit).page(path);
    if (!page) await edition(name, commit).confirm();
    return page;
  });
  const listAt = once((name: string, commit: string): Promise<string[]> => edition(name, commit).list());
  const ref = config && gitPlace(config.from)?.ref;

  const docs: Docs = {
    published: ref === undefined || (ref !== '{version}' && ref !== subject.branch),
    serves: async (version) => !((await orUnreadable(at(version, (each) => each.confirm()))) instanceof Unreadable),
    page: (version, path) => at(version, () => pageAt(version.name, version.commit, cleanPath(path))),
    list: (version) => at(version, () => listAt(version.name, version.commit)),
    commit: (version) => at(version, async (each) => each.commit?.()),
    blobs: (version, path) => at(version, async (each) => (await each.blobs?.(cleanPath(path))) ?? []),
    async unlisted(version) {
      const outcome = await orUnreadable(at(version, async (each) => each.assertAllListed?.()));
      return outcome instanceof Unreadable ? [outcome.problem] : [];
    },
    async all(version) {
      const read = await Promise.all((await docs.list(version)).map((path) => orUnreadable(docs.page(version, path))));
      const pages = read.flatMap((page) => (page && !(page instanceof Unreadable) ? [[page.path, page] as const] : []));
      const problems = read.flatMap((page) => (page instanceof Unreadable ? [page.problem] : []));
      return {
        pages: [...new Map(pages).values()],
        problems: distinctProblems([...problems, ...(await docs.unlisted(version))]),
      };
    },
  };
  return docs;
}
