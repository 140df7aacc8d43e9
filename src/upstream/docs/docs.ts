import { distinctProblems, orUnreadable, type Problem, Unreadable, VersionGone } from '../../base/errors.js';
import { withoutCredentials } from '../../base/secrets.js';
import type { Page } from '../../formats/markup/page.js';
import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import type { Version } from '../git/versions.js';
import { addressFor, refOf } from './address.js';
import type { FoundDocs } from './found.js';
import { addressOpener } from './open-address.js';
import { Origins } from './origins.js';
import { cleanPath } from './paths.js';
import type { LinkTarget, VersionDocs } from './version-docs.js';

/** Paths are relative to the docs. What cannot be read throws `Unreadable`, and a version with no docs `VersionGone`. */
export class Docs {
  /** Whether the branch's docs are published apart from the source, so that they can lag it. */
  readonly published: boolean;
  readonly #origins?: Origins;

  constructor(subject: Subject, repository: Repository, access: Access) {
    const { docs: config, branch } = subject;
    const ref = config && refOf(addressFor(config, { roles: ['branch'] }));
    this.published = ref === undefined || (ref !== '{version}' && ref !== branch);
    this.#origins = config && new Origins(config, addressOpener(config, subject, repository, access), repository);
  }

  /** Whether the docs of this version are at its own address, and readable now. */
  async serves(version: Version): Promise<boolean> {
    return this.#origins !== undefined && !(await this.#origins.absence(version));
  }

  /** Null when the version has docs, but not this page. `typed` is a file, or an address as a reader sees it. */
  page(version: Version, typed: string): Promise<Page | null> {
    const path = cleanPath(typed);
    return this.#at(version, async (docs, isFallback) => {
      const page = await docs.page(path);
      // A site that answers every address would otherwise never be seen to have dropped a version.
      if (page && this.#origins?.config.fallback) await docs.assertReal?.(path, page);
      if (page) return page;
      await docs.confirm();
      if (!isFallback) return null;
      // The site may have generated the page, so it is not known to be missing.
      throw new VersionGone('docs', `the site does not have ${version.name}, and docs.fallback has no page ${path}`);
    });
  }

  /** As `page`, but it may ask the site once more, and throws for what the site answers to any address. */
  async realPage(version: Version, typed: string): Promise<Page | null> {
    const page = await this.page(version, typed);
    if (page) await (await this.#current(version)).assertReal?.(cleanPath(typed), page);
    return page;
  }

  /** The paths of all pages, sorted. */
  list(version: Version): Promise<string[]> {
    return this.#at(version, (docs) => docs.list());
  }

  /** What `list` leaves out. */
  async unlisted(version: Version): Promise<Problem[]> {
    const gaps = await orUnreadable(this.#current(version).then((docs) => docs.unlisted()));
    return [gaps].flat().map((gap) => withVersion(gap, version).problem);
  }

  /** Every listed page that can be read, each once, and what was wrong with the others. */
  async all(version: Version): Promise<{ pages: Page[]; problems: Problem[] }> {
    const read = await Promise.all(
      (await this.list(version)).map((path) => orUnreadable(this.realPage(version, path))),
    );
    const pages = read.flatMap((page) => (page && !(page instanceof Unreadable) ? [[page.path, page] as const] : []));
    const problems = read.flatMap((page) => (page instanceof Unreadable ? [page.problem] : []));
    return {
      pages: [...new Map(pages).values()],
      problems: distinctProblems([...problems, ...(await this.unlisted(version))]),
    };
  }

  /** A listed page as its reader would name it, with no extension and no index file. */
  async address(version: Version, path: string): Promise<string> {
    return (await this.#current(version)).address(path);
  }

  /** Where a link on a page leads. Undefined when it leaves the docs, names no page, or cannot be told. */
  async link(version: Version, page: Page, href: string): Promise<LinkTarget | undefined> {
    const target = await orUnreadable(this.#current(version).then((docs) => docs.link(page, href)));
    return target instanceof Unreadable ? undefined : target;
  }

  /** What was detected, where nobody named the docs and some were found. */
  async found(version: Version): Promise<FoundDocs | undefined> {
    const found = await orUnreadable(this.#current(version).then((docs) => docs.found?.()));
    return found instanceof Unreadable ? undefined : found;
  }

  /** The path of a page in the repository, where the docs are in git. */
  async file(version: Version, path: string): Promise<string | undefined> {
    return (await this.#current(version)).file?.(path);
  }

  /** The address that the version is read at, as the watch has it, unless that is `docs.from`. */
  async origin(version: Version): Promise<string | undefined> {
    if (!this.#origins) return undefined;
    const { config } = this.#origins;
    const address = (await this.#origins.fallbackFor(version)) ?? addressFor(config, version);
    return address === config.from ? undefined : withoutCredentials(address);
  }

  /** Whether `docs.fallback` stands in for the version. */
  async fallsBack(version: Version): Promise<boolean> {
    return (await this.#origins?.fallbackFor(version)) !== undefined;
  }

  /** Names the commits that alone decide the version's docs, where they are all in git. */
  async commit(version: Version): Promise<string | undefined> {
    const origins = this.#named();
    const commits: string[] = [];
    for (const address of [addressFor(origins.config, version), origins.config.fallback ?? []].flat()) {
      const commit = await (await origins.at(address, version)).commit?.();
      if (!commit) return undefined;
      commits.push(`${address} ${commit}`);
    }
    return commits.join('\n');
  }

  /** The blobs that `page` will ask for, where the docs are in git. */
  blobs(version: Version, path: string): Promise<string[]> {
    return this.#at(version, async (docs) => (await docs.blobs?.(cleanPath(path))) ?? []);
  }

  #named(): Origins {
    if (this.#origins) return this.#origins;
    throw new Unreadable('docs', 'no docs are named; set docs.from or pass --docs', { skipped: true });
  }

  async #current(version: Version): Promise<VersionDocs> {
    const origins = this.#named();
    const fallback = await origins.fallbackFor(version);
    return fallback ? origins.at(fallback, version) : origins.own(version);
  }

  /** Reads at the version's own address. Whether the version is gone is asked only once that has failed. */
  async #at<T>(version: Version, read: (docs: VersionDocs, isFallback: boolean) => Promise<T>): Promise<T> {
    const origins = this.#named();
    let result = await orUnreadable(origins.own(version).then((docs) => read(docs, false)));
    const fallback = result instanceof Unreadable && (await origins.fallbackFor(version));
    if (fallback) result = await orUnreadable(origins.at(fallback, version).then((docs) => read(docs, true)));
    if (result instanceof Unreadable) throw withVersion(result, version);
    return result;
  }
}

/** Gives a problem its version, unless the message is the same at all of them. */
function withVersion(error: Unreadable, { name }: Version): Unreadable {
  if (error.message.includes(name)) error.problem.version ??= name;
  return error;
}
