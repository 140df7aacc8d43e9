import { Unreadable, VersionGone } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { once } from '../../base/once.js';
import { type Content, type ContentParser, isMarkdown } from '../../formats/markup/content.js';
import type { Cache } from '../cache.js';
import { batched } from '../git/batched.js';
import type { Repository } from '../git/repository.js';
import type { Version } from '../git/versions.js';
import type { DocsFiles } from './file-edition.js';

/** Docs in a folder of a git ref. `ref` and `folder` are as typed, and may hold `{version}`. */
export class GitFiles implements DocsFiles {
  readonly name: string;
  readonly #prefix: string;
  readonly #read = batched((entries) => this.repository.blobs.read(entries, LIMITS.pageBytes));

  constructor(
    private readonly place: { ref: string; folder: string; version: Version },
    private readonly repository: Repository,
    private readonly parser: ContentParser,
    private readonly cache: Cache,
  ) {
    const { ref, folder, version } = place;
    this.name = `git:${ref}:${folder}`.replaceAll('{version}', version.name);
    this.#prefix = folder && `${folder.replaceAll('{version}', version.name)}/`;
  }

  async has(path: string): Promise<boolean> {
    if (await this.blob(path)) return true;
    if (path) await this.repository.assertNotBehindLink(await this.commit(), this.#prefix + path, this.#prefix);
    return false;
  }

  async blob(path: string): Promise<string | undefined> {
    return (await this.repository.tree(await this.commit(), this.#prefix)).get(this.#prefix + path)?.id;
  }

  async paths(): Promise<string[]> {
    const all = [...(await this.repository.tree(await this.commit(), this.#prefix)).keys()];
    return all.map((path) => path.slice(this.#prefix.length));
  }

  async content(path: string): Promise<Content> {
    const id = (await this.blob(path)) ?? '';
    return this.cache.memo('pages', [id, isMarkdown(path), this.parser.selectors], async () => {
      const bytes = await this.#read({ path: this.#prefix + path, id });
      const content = await this.parser.prepare({ path, bytes }).content();
      // Markdown that was committed empty is no failed download or build.
      return isMarkdown(path) && 'fault' in content && content.fault === 'empty' ? { sections: [] } : content;
    });
  }

  async url(path: string): Promise<string | undefined> {
    return this.repository.fileUrl(await this.commit(), this.#prefix + path);
  }

  readonly commit = once(async (): Promise<string> => {
    const { ref, version } = this.place;
    if (ref === '{version}') return version.commit;
    const name = ref.replaceAll('{version}', version.name);
    const { branches, tags, stale } = await this.repository.refs();
    const commit = branches.get(name) ?? tags.get(name);
    if (commit) return commit;
    const message = `there is no branch or tag ${name} in the clone to read the docs from`;
    throw stale ?? (name === ref ? new Unreadable('docs', message) : new VersionGone('docs', message));
  });
}
