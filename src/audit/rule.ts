import type { Problem } from '../base/errors.js';
import type { Page } from '../formats/markup/page.js';
import type { Sentence } from '../prose/sentences.js';
import type { Setting } from '../settings/setting.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { CodeText } from './code-text.js';
import type { Candidate } from './finding.js';

/** One version, as the rules see it. */
export interface Scene {
  upstream: Upstream;
  version: Version;
  pages: Page[];
  sentences(): Sentence[];
  /** A side that the watch does not name, or that could not be read, is empty. */
  settings: { reference: Setting[]; source: Setting[] };
  code(): Promise<CodeText>;
  /** A rule adds what it could not look at. */
  problems: Problem[];
}

export interface Rule {
  kind: string;
  description: string;
  /** It asks the tracker, so that the same docs and commit can give another answer later. */
  live?: boolean;
  /** May throw `Unreadable`. */
  find(scene: Scene): Promise<Candidate[]>;
}
