import { distinctProblems, orUnreadable, type Problem, Unreadable, VersionGone } from '../../base/errors.js';
import { once } from '../../base/once.js';
import { withoutCredentials } from '../../base/secrets.js';
import type { Page } from '../../formats/markup/page.js';
import type { DocsConfig, Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import { branchVersion, type Version } from '../git/versions.js';
import { addressFor, assertAddresses, refOf } from './address.js';
import type { FoundDocs } from './found.js';
import { cleanPath, splitLink } from './paths.js';
import type { LinkTarget, VersionDocs } from './version-docs.js';

/** How many of the newest releases are asked for, beside the branch, to see whether the site is up. */
const WITNESSES = 3;

/** Paths are relative to the docs. What cannot be read throws `Unreadable`, and a version with no docs `VersionGone`. */
export class Docs {
  /** Whether the branch's docs are published apart from the source, so that they can lag it. */
  readonly published: boolean;

  constructor(
    private readonly subject: Subject,
    private readonly repository: Repository,
    private readonly access: Access,
  ) {
    const { docs: config, branch } = subject;
    if (config) assertAddresses(config);
    const ref = config && refOf(addressFor(config, { roles: ['branch'] }));
    this.published = ref === undefined || (ref !== '{version}' && ref !== branch);
  }

  /** Whether the docs of this version are at its own address, and readable now. */
  async serves(version: Version): Promise<boolean> {
    return !(await this.#absence(version));
  }

  /** Null when the version has docs, but not this page. `typed` is a file, or an address as a reader sees it. */
  page(version: Version, typed: string): Promise<Page | null> {
    const path = cleanPath(typed);
    return this.#read(version, async (docs, isFallback) => {
      const page = await docs.page(path);
      // A site that answers every address would otherwise never be seen to have dropped a version.
      if (page && this.#config.fallback) await docs.assertReal?.(path, page);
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

  /** The text of a page with its markup. */
  async asWritten(version: Version, page: Page): Promise<string> {
    return String(await (await this.#current(version)).bytes(page.path));
  }

  /** The paths of all pages, sorted. */
  list(version: Version): Promise<string[]> {
    return this.#read(version, (docs) => docs.list());
  }

  /** What `list` leaves out. */
  async unlisted(version: Version): Promise<Problem[]> {
    const gaps = await orUnreadable(this.#current(version).then((docs) => docs.unlisted()));
    return [gaps].flat().map((gap) => withVersion(gap, version).problem);
  }

  /** Every listed page that can be read, each once, and what was wrong with the others. */
  async all(version: Version): Promise<{ pages: Page[]; problems: Problem[] }> {
    const paths = await this.list(version);
    const read = await Promise.all(paths.map((path) => orUnreadable(this.realPage(version, path))));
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
    const link = splitLink(href);
    if (!link?.path) return link && { page, anchor: link.anchor };
    const target = await orUnreadable(this.#current(version).then((docs) => docs.link(page, link.path, href)));
    if (target instanceof Unreadable) return undefined;
    return target && 'page' in target ? { ...target, anchor: link.anchor } : target;
  }

  /** What was detected, where nobody named the docs and some were found. */
  async found(version: Version): Promise<FoundDocs | undefined> {
    const found = await orUnreadable(this.#current(version).then((docs) => docs.found?.()));
    return found instanceof Unreadable ? undefined : found;
  }

  /** The path of a page in the repository, where the docs are in git. */
  async file(version: Version, path: string): Promise<string | undefined> {
    return (await this.#current(version)).git?.file(path);
  }

  /** The address that the version is read at, as the watch has it, unless that is `docs.from`. */
  async origin(version: Version): Promise<string | undefined> {
    const address = this.subject.docs && (await this.#addressOf(version));
    return address && address !== this.#config.from ? withoutCredentials(address) : undefined;
  }

  /**
   * Whether `docs.fallback` stands in for the version. It does when the site says that it has no such version while it
   * serves another, since a site that has lost all its pages is having an outage.
   */
  async fallsBack(version: Version): Promise<boolean> {
    const hasFallback = this.subject.docs?.fallback !== undefined;
    return hasFallback && (await this.#absence(version)) instanceof VersionGone && this.#servesAny();
  }

  /** Names the commits that alone decide the version's docs, where they are all in git. */
  async commit(version: Version): Promise<string | undefined> {
    const commits: string[] = [];
    for (const address of [addressFor(this.#config, version), this.#config.fallback ?? []].flat()) {
      const { git } = await this.#at(version, address);
      if (!git) return undefined;
      commits.push(`${address} ${git.commit}`);
    }
    return commits.join('\n');
  }

  /** The blobs that `page` will ask for, where the docs are in git. */
  blobs(version: Version, path: string): Promise<string[]> {
    return this.#read(version, async (docs) => (await docs.blobs?.(cleanPath(path))) ?? []);
  }

  get #config(): DocsConfig {
    if (this.subject.docs) return this.subject.docs;
    throw new Unreadable('docs', 'no docs are named; set docs.from or pass --docs', { skipped: true });
  }

  async #addressOf(version: Version): Promise<string> {
    return ((await this.fallsBack(version)) && this.#config.fallback) || addressFor(this.#config, version);
  }

  async #current(version: Version): Promise<VersionDocs> {
    return this.#at(version, await this.#addressOf(version));
  }

  /** By default the docs at the version's own address. */
  async #at(version: Version, address?: string): Promise<VersionDocs> {
    return this.#open(address ?? addressFor(this.#config, version), version.name, version.commit);
  }

  readonly #opener = once(async () => {
    const { addressOpener } = await import('./open-address.js');
    return addressOpener(this.#config, this.subject, this.repository, this.access);
  });

  readonly #open = once(async (address: string, name: string, commit: string) =>
    (await this.#opener())(address, { name, commit, roles: [] }),
  );

  /** Reads at the version's own address. Whether the version is gone is asked only once that has failed. */
  async #read<T>(version: Version, read: (docs: VersionDocs, isFallback: boolean) => Promise<T>): Promise<T> {
    let result = await orUnreadable(this.#at(version).then((docs) => read(docs, false)));
    if (result instanceof Unreadable && (await this.fallsBack(version)))
      result = await orUnreadable(this.#current(version).then((docs) => read(docs, true)));
    if (result instanceof Unreadable) throw withVersion(result, version);
    return result;
  }

  /** Why the version's own address has no docs now, if it has none. */
  async #absence(version: Version): Promise<unknown> {
    return orUnreadable(this.#at(version).then((docs) => docs.confirm()));
  }

  readonly #servesAny = once(async (): Promise<boolean> => {
    const branch = await orUnreadable(branchVersion(this.repository));
    if (!(branch instanceof Unreadable) && (await this.serves(branch))) return true;
    const releases = await orUnreadable(this.repository.releases());
    const newest = releases instanceof Unreadable ? [] : releases.slice(-WITNESSES).reverse();
    for (const release of newest) {
      if (await this.serves({ ...release, roles: release === newest[0] ? ['latest'] : [] })) return true;
    }
    return false;
  });
}

/** Gives a problem its version, unless the message is the same at all of them. */
function withVersion(error: Unreadable, { name }: Version): Unreadable {
  if (error.message.includes(name)) error.problem.version ??= name;
  return error;
}
