import { cpSync } from 'node:fs';
import { tempFolder, writeFiles } from '../support/folder.js';
import { TestProject } from '../support/project.js';
import { TestUpstream } from '../support/upstream.js';

const fixed = new TestUpstream({ 'a.txt': 'broken' }).tag('v1.0.0');
fixed.commit({ 'a.txt': 'fixed' }, 'Fix it (#14)');

/** A watch of some issues, whose fix (PR 14) is on the branch and in no release. */
export class Story extends TestProject {
  #issues: { number: number; title: string; state: string; labels: { name: string }[] }[];

  constructor(issues = 1) {
    const numbers = Array.from({ length: issues }, (_, index) => 100 + index);
    super(new TestUpstream(fixed), { issues: '../issues.json', track: [14, ...numbers] });
    this.#issues = numbers.map((number) => ({ number, title: 'It breaks', state: 'OPEN', labels: [] }));
    this.label();
  }

  release(tag = 'v1.1.0') {
    this.upstream.commit({ VERSION: tag });
    this.upstream.tag(tag);
  }

  /** Gives every issue these labels. */
  label(...names: string[]) {
    const issues = this.#issues.map((issue) => ({ ...issue, labels: names.map((name) => ({ name })) }));
    const fix = { number: 14, title: 'Fix it', state: 'MERGED', labels: [] };
    writeFiles(this.folder, { 'issues.json': JSON.stringify([fix, ...issues]) });
  }

  /** Checks on a copy of the state that is then thrown away, as when a push fails. */
  checkAndLose(options: object) {
    const state = tempFolder();
    cpSync(this.folder, state, { recursive: true });
    return this.check({ ...options, state });
  }

  owed() {
    return this.snapshot().reports.flatMap(({ undelivered }) => undelivered);
  }
}

export const STATUS = 'widget: status of acme/widget';
export const RELEASED = 'widget: #14 is released in v1.1.0 (and 1 more)';
