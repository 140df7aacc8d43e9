import { readFileSync } from 'node:fs';
import { once } from '../../../src/base/once.js';
import { shipped } from '../../../src/shipped/shipped.js';
import { tempFolder } from '../../support/folder.js';
import { TestUpstream } from '../../support/upstream.js';
import { numbered } from './script.js';

const start = once(() => new TestUpstream({ 'a.js': numbered('a'), 'b.js': numbered('b') }).tag('v1.0.0'));

/** An upstream with two files of 40 lines, released as v1.0.0. Unlike a `Script`, it has git revert, pick and merge. */
export class Story extends TestUpstream {
  constructor() {
    super(start());
  }

  read(path) {
    return readFileSync(`${this.folder}/${path}`, 'utf8');
  }

  /** The file with one of its lines in other words. */
  edited(path, line, text = `${path[0]} line ${line}`) {
    return { [path]: this.read(path).split('\n').with(line, text).join('\n') };
  }

  edit(path, line, text, message?) {
    return this.commit(this.edited(path, line, text), message);
  }

  /** Merges PR 7 by squashing. Another commit then edits the same file, so that no blob id gives the answer away. */
  fix(message = 'Retry a cut stream (#7)') {
    const commit = this.edit('a.js', 5, 'retry()', message);
    this.edit('a.js', 30, 'unrelated()', 'Tidy up (#8)');
    return commit;
  }

  /** Applies or reverts commits, under a message of one's own. */
  replay(how, commits, message) {
    this.git(how, '-n', ...commits);
    return this.commit({}, message);
  }

  /** Does the work on a new branch, and comes back to main. */
  on(branch, from, work) {
    this.git('checkout', '-q', '-b', branch, from);
    const result = work();
    this.git('checkout', '-q', 'main');
    return result;
  }

  merge(branch, message) {
    this.git('merge', '-q', '--no-ff', '-m', message, branch);
    return this.head();
  }

  /** What `shipped` says of one item. */
  async item(number, keys = {}, options = {}) {
    const { subject, access } = await this.open(keys, options);
    const { items, problems } = await shipped(subject, [number], { ...options, cache: access.cache.folder });
    return { ...items[0], problems };
  }

  async delivery(number, keys = {}, options = {}) {
    return (await this.item(number, keys, options)).delivery;
  }
}

/** The watch key for a tracker that lists these items. */
export function listing(...items) {
  return { issues: `${tempFolder({ 'items.json': JSON.stringify(items) })}/items.json` };
}
