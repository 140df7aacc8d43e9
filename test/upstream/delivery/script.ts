import { shipped } from '../../../src/shipped/shipped.js';
import { subjectFromFlags } from '../../../src/watch/load.js';
import { tempFolder } from '../../support/folder.js';
import { data, git } from '../../support/git.js';
import { TestUpstream } from '../../support/upstream.js';

export const numbered = (name, length = 40) => Array.from({ length }, (_, line) => `${name} line ${line}\n`).join('');

/** A history that is written down first and then built by one git process. Commits are an hour apart. */
export class Script {
  #stream = '';
  #marks = 0;
  #clock = Date.parse('2025-01-01T00:00:00Z') / 1000;
  #refs = new Map();
  #branch = 'main';
  #upstream;

  constructor(files = { 'a.js': numbered('a'), 'b.js': numbered('b') }) {
    this.commit('Start', files);
  }

  /** A file's content is its text, or new words for some of its lines, by their numbers in the first commit. */
  commit(message, changes = {}, { merges = undefined } = {}) {
    const parent = this.#refs.get(this.#branch);
    const files = { ...parent?.files };
    this.#clock += 3600;
    this.#stream += `commit refs/script/last\nmark :${++this.#marks}\n`;
    this.#stream += `committer Test <test@example.invalid> ${this.#clock} +0000\n${data(message)}`;
    if (parent) this.#stream += `from :${parent.mark}\n`;
    if (merges) this.#stream += `merge :${this.#refs.get(merges).mark}\n`;
    for (const [path, change] of Object.entries(changes)) {
      files[path] = typeof change === 'string' ? change.split('\n') : Object.assign([...files[path]], change);
      this.#stream += `M 100644 inline ${path}\n${data(files[path].join('\n'))}`;
    }
    this.#refs.set(this.#branch, { mark: this.#marks, files });
    return this;
  }

  /** Goes on with a branch, which starts at `from` if that is given. */
  on(branch, from?) {
    if (from) this.#refs.set(branch, this.#refs.get(from) ?? this.#refs.get(`refs/tags/${from}`));
    this.#branch = branch;
    return this;
  }

  tag(name) {
    this.#refs.set(`refs/tags/${name}`, this.#refs.get(this.#branch));
    return this;
  }

  /** Opens a PR against the current branch, with one commit for each of the changes. */
  pull(number, ...changes) {
    const target = this.#branch;
    this.on(`refs/pull/${number}/head`, target);
    for (const each of changes) this.commit('Work in progress', each);
    return this.on(target);
  }

  later(days) {
    this.#clock += days * 86_400;
    return this;
  }

  get upstream() {
    if (this.#upstream) return this.#upstream;
    this.#upstream = new TestUpstream();
    const refs = [...this.#refs].map(
      ([name, { mark }]) => `reset ${name.startsWith('refs/') ? name : `refs/heads/${name}`}\nfrom :${mark}\n`,
    );
    git(this.#upstream.folder, ['fast-import'], { input: this.#stream + refs.join('') });
    return this.#upstream;
  }

  subject(flags = {}) {
    return subjectFromFlags({
      repo: 'acme/widget',
      git: this.upstream.folder,
      issues: 'none',
      branch: 'main',
      ...flags,
    });
  }

  shipped(numbers, flags = {}) {
    return shipped(this.subject(flags), numbers, { cache: tempFolder() });
  }

  async delivery(number, flags = {}) {
    return (await this.shipped([number], flags)).items[0].delivery;
  }
}
