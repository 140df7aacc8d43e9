import type { Problem } from '../base/errors.js';
import { once, remembered } from '../base/once.js';
import type { Page } from '../formats/markup/page.js';
import { Hedges } from '../prose/hedges.js';
import { type Mention, mentionsOn } from '../prose/mentions.js';
import { recordsAmong } from '../prose/records.js';
import { type Sentence, type Side, sentencesOf } from '../prose/sentences.js';
import { type Statement, statementsIn, statementsInExamples } from '../prose/statements.js';
import { Catalog } from '../settings/catalog.js';
import type { Setting } from '../settings/setting.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import { KeyTree } from './key-tree.js';
import type { Readme } from './readme.js';
import { CodeText } from './source/code-text.js';
import { History } from './source/history.js';

/** One version's docs and source, as the rules see them. Each part is worked out when a rule first asks for it. */
export class Audited {
  readonly history: History;
  readonly #shared = new Map<object, unknown>();

  constructor(
    readonly upstream: Upstream,
    readonly version: Version,
    /** The README is the last of them, where it lies beside the docs. */
    readonly pages: Page[],
    readonly readme: Readme | undefined,
    /** A side that is not asked for, or that could not be read, is empty. */
    readonly settings: { reference: Setting[]; source: Setting[] },
    /** A rule adds what it could not look at. */
    readonly problems: Problem[],
  ) {
    this.history = new History(upstream, version.commit);
  }

  readonly sentences = once((): Sentence[] => this.pages.flatMap((page) => this.#sentencesOn(page)));

  readonly mentions = once((): Mention[] => this.pages.flatMap((page) => mentionsOn(page, this.#sentencesOn(page))));

  readonly statements = once((): Statement[] => [
    ...this.sentences().flatMap(statementsIn),
    ...this.pages.flatMap(statementsInExamples),
  ]);

  /** The source's settings. */
  readonly catalog = once((): Catalog => new Catalog(this.settings.source, 'source'));

  readonly keys = once((): KeyTree => new KeyTree(this.settings.source));

  readonly code = once(async (): Promise<CodeText> => {
    const code = await CodeText.read(this.upstream, this.version.commit);
    this.problems.push(...code.failures.map(({ problem }) => problem));
    return code;
  });

  readonly #records = once((): Set<Page> => recordsAmong(this.pages));

  hedges(page: Page): Hedges {
    return this.#for(page.sections, () => new Hedges(page, this.#records().has(page)));
  }

  /** Why a sentence may not be about the version as it is. */
  otherTime(sentence: Sentence): string | undefined {
    return this.#for(sentence, () => this.hedges(sentence.page).otherTime(sentence));
  }

  /** The file of a page, if the docs are among the version's files. The text of a symbolic link is empty. */
  async sourceOf(page: Page): Promise<{ path: string; text: string } | undefined> {
    const { docs, repository, source } = this.upstream;
    const path = docs.published ? undefined : await docs.file(this.version, page.path);
    if (!path) return undefined;
    const entry = (await repository.tree(this.version.commit)).get(path);
    return { path, text: entry ? (await source.files.open(entry)).text : '' };
  }

  /** Does work that several rules need, once. */
  shared<T>(work: (audited: Audited) => T): T {
    return this.#for(work, () => work(this));
  }

  /** A line of the source, as a side of a finding. */
  cite(path: string, line: number | undefined, quote: string): Side {
    return { where: path, line, url: this.upstream.repository.fileUrl(this.version.commit, path, line), quote };
  }

  /** The side of a finding where the source lacks something, with the commit that removed it if that is known. */
  citeAbsence(quote: string, commit?: string): Side {
    const url = this.upstream.repository.url(commit ? `commit/${commit}` : `tree/${this.version.commit}`);
    return { where: this.version.name, url, quote };
  }

  #sentencesOn(page: Page): Sentence[] {
    return this.#for(page, () => sentencesOf(page));
  }

  #for<T>(key: object, work: () => T): T {
    return remembered(this.#shared, key, work) as T;
  }
}
