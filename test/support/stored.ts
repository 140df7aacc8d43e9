import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { check } from '../../src/check/check.js';
import { Store } from '../../src/snapshot/store.js';
import { loadWatch } from '../../src/watch/load.js';
import { tempFolder } from './folder.js';

const data = (text: string) => `data ${text.length}\n${text}\n`;

/** A copy of a fixture that holds what a user stored, beside an export of the upstream that it was read from. */
export function storedState(fixture: string, name: string) {
  const folder = tempFolder();
  cpSync(`test/fixtures/${fixture}`, folder, { recursive: true });
  const git = (args: string[], input?: string | Buffer) =>
    execFileSync('git', ['--git-dir', `${name}.git`, ...args], { cwd: folder, input, stdio: 'pipe' });
  git(['init', '--bare']);
  git(['fast-import'], readFileSync(join(folder, `${name}.export`)));
  const options = { state: folder, cache: tempFolder(), offline: true, now: () => new Date('2026-03-10') };
  return {
    folder,
    git,
    /** Commits to main, with a date before the stored check. Null removes a file. */
    commit(subject: string, files: Record<string, string | null>) {
      const edits = Object.entries(files).map(([path, text]) =>
        text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`,
      );
      const head = `commit refs/heads/main\ncommitter Example <${name}@git.example> 1772000000 +0000\n`;
      git(['fast-import'], `${head}${data(subject)}from refs/heads/main^0\n${edits.join('')}`);
    },
    run: async (more = {}) => check(await loadWatch(join(folder, `watches/${name}.yml`)), { ...options, ...more }),
    snapshot: () => new Store(folder, name).load(),
  };
}
