import { readFile } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import type { Problem } from '../base/errors.js';
import { once, remembered } from '../base/once.js';
import { Modules } from '../fate/library/modules.js';
import type { Programs } from '../fate/programs.js';
import { markupOf } from '../formats/markup/markups.js';
import type { Page } from '../formats/markup/page.js';
import { pastSections, speaksOfPast } from '../prose/hedges.js';
import { type Mention, Mentions } from '../prose/mentions.js';
import { recordsAmong } from '../prose/records.js';
import { blocksOf, type CitedBlock, type Sentence, type Side, sentencesOf } from '../prose/sentences.js';
import { Catalog } from '../settings/catalog.js';
import type { Citation, Setting } from '../settings/setting.js';
import { filled, gitPlace } from '../upstream/docs/address.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Subject } from '../watch/watch.js';
import { KeyTree } from './key-tree.js';
import { Ownership } from './names/ownership.js';
import type { Readme } from './readme.js';
import { CodeText } from './source/code-text.js';
import { History } from './source/history.js';
import { Paths } from './source/paths.js';

export interface TextFile {
  path: string;
  text: string;
}

/** Where docs that are neither a site nor in git lie, from the working folder. */
export function folderOf({ docs }: Subject, version: string): string | undefined {
  if (!docs || /^(https?:|auto$)/i.test(docs.from) || gitPlace(docs.from)) return undefined;
  return filled(relative('.', resolve(docs.base, docs.from)), version);
}

/** One version's docs and source, as the rules see them. Each part is worked out when a rule first asks for it. */
export class Audited {
  readonly history: History;
  readonly #sources = new Map<string, Promise<TextFile | undefined>>();
  readonly #shared = new Map<object, unknown>();

  constructor(
    readonly upstream: Upstream,
    readonly version: Version,
    /** The README is the last of them, where it lies beside the docs. */
    readonly pages: Page[],
    readonly readme: Readme | undefined,
    /** A side that is not asked for, or that could not be read, is empty. */
    readonly settings: { reference: Setting[]; source: Setting[] },
    readonly programs: Programs,
    /** A rule adds what it could not look at. */
    readonly problems: Problem[],
  ) {
    const endings = pages.map(({ path }) => `/${path.replaceAll('../', '')}`);
    const isPage = (path: string): boolean => endings.some((each) => `/${path}`.endsWith(each));
    this.history = new History(upstream, version.commit, isPage);
  }

  readonly #sentences = once(() => this.pages.map(sentencesOf));
  readonly #blocks = once(() => this.pages.map(blocksOf));
  readonly sentences = once((): Sentence[] => this.#sentences().flat());
  readonly blocks = once((): CitedBlock[] => this.#blocks().flat());

  readonly onPages = once((): Mentions[] =>
    this.pages.map(
      (page, at) => new Mentions(page, this.#sentences()[at] ?? [], this.#blocks()[at] ?? [], this.programs),
    ),
  );
  readonly mentions = once((): Mention[] => this.onPages().flatMap(({ names }) => names));

  /** The source's settings. */
  readonly catalog = once((): Catalog => new Catalog(this.settings.source, 'source'));
  readonly keys = once((): KeyTree => new KeyTree(this.settings.source));

  readonly code = once(async (): Promise<CodeText> => {
    const code = await CodeText.read(this.upstream, this.version.commit);
    this.problems.push(...code.failures.map(({ problem }) => problem));
    return code;
  });
  readonly modules = once((): Promise<Modules> => Modules.read(this.upstream, this.version));
  readonly paths = once((): Promise<Paths> => Paths.of(this));
  readonly ownership = once(async (): Promise<Ownership> => new Ownership(this, await this.modules()));

  readonly #records = once(() => recordsAmong(this.pages));
  readonly #past = once(() => new Set(this.pages.flatMap(pastSections)));

  /** Why a sentence may not be about the version as it is. */
  otherTime(sentence: Sentence): 'record' | 'earlier-version' | undefined {
    if (this.#records().has(sentence.page)) return 'record';
    return this.#past().has(sentence.section) || speaksOfPast(sentence) ? 'earlier-version' : undefined;
  }

  /** The files of the version that a path or glob names. */
  readonly textsOf = once(async (glob: string): Promise<TextFile[]> => {
    const { repository, source } = this.upstream;
    return Promise.all((await repository.files(this.version.commit, glob)).map((entry) => source.files.open(entry)));
  });

  /** The file of a page, if the docs are among the version's files. The text of a symbolic link is empty. */
  sourceOf(page: Pick<Page, 'path'>): Promise<TextFile | undefined> {
    const { docs, repository, source } = this.upstream;
    return remembered(this.#sources, page.path, async () => {
      const path = docs.published ? undefined : await docs.file(this.version, page.path);
      const entry = path && (await repository.tree(this.version.commit)).get(path);
      return path ? { path, text: entry ? (await source.files.open(entry)).text : '' } : undefined;
    });
  }

  /** The file to mend a page in: its path from the top of the repository, or for a folder of docs from the working folder. */
  readonly fileOf = once(async (path: string): Promise<TextFile | undefined> => {
    const folder = folderOf(this.upstream.subject, this.version.name);
    if (folder === undefined || !markupOf(path) || !this.upstream.docs.published) return this.sourceOf({ path });
    return { path: join(folder, path), text: await readFile(join(folder, path), 'utf8').catch(() => '') };
  });

  /** Does work that several rules need, once. */
  shared<T>(work: (audited: Audited) => T): T {
    return remembered(this.#shared, work, () => work(this)) as T;
  }

  /** A line of the source, as a side of a finding. */
  cite({ path, line, quote, url }: Citation, value?: string): Side {
    return {
      where: path,
      line,
      url: url ?? this.upstream.repository.fileUrl(this.version.commit, path, line),
      quote,
      value,
    };
  }

  /** The side of a finding where the source lacks something, with the commit that removed it and what it has instead. */
  citeAbsence(lack: string, commit?: string, instead?: string): Side {
    const url = this.upstream.repository.url(commit ? `commit/${commit}` : `tree/${this.version.commit}`);
    return { where: this.version.name, url, quote: absenceWords(lack, commit, instead) };
  }
}

export function absenceWords(lack: string, commit?: string, instead?: string): string {
  return [lack, commit && `${commit.slice(0, 8)} removed it`, instead && `there is ${instead}`]
    .filter(Boolean)
    .join('; ');
}
