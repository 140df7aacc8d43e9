import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { Parser, type ReadEntry } from 'tar';
import { fingerprint, sha256 } from '../../base/digest.js';
import { codeOf, messageOf, Unreadable } from '../../base/errors.js';
import { inMiB, MIB } from '../../base/limits.js';
import type { Cache } from '../cache.js';
import { runGit } from '../git/run-git.js';

/** Helm itself refuses a chart that unpacks to more. */
const UNPACKED_BYTES = 100 * MIB;
const MOST_FILES = 20_000;
const PACKED_SUBCHART = /(^|\/)charts\/[^/]+\.tgz$/;
/** A name that leads out of the chart, or that git would not take. */
const BAD_PATH = /^\/|(^|\/)(\.\.|\.git)(\/|$)|[\p{Cc}\\"]/iu;

export interface ChartPackage {
  /** It becomes the name of a tag. */
  version: string;
  archive: Buffer;
}

/**
 * Makes a git repository in the cache with a commit and a tag for each package, in this order, and gives its folder.
 * The files go from memory into git's objects, so no name in an archive ever becomes a path on this machine.
 */
export async function repositoryOfPackages(name: string, packages: ChartPackage[], cache: Cache): Promise<string> {
  const digests = packages.map(({ version, archive }) => [version, sha256(archive)]);
  const folder = join(cache.folder, 'git', fingerprint(digests));
  if (existsSync(join(folder, 'HEAD'))) return utimes(folder, new Date(), new Date()).then(() => folder);
  const commands: (string | Buffer)[] = [];
  for (const { version, archive } of packages) {
    const files = await filesIn(archive, { bytes: UNPACKED_BYTES, files: MOST_FILES }).catch((error: unknown) => {
      const isTooLarge = codeOf(error) === 'ERR_BUFFER_TOO_LARGE';
      const cause = isTooLarge ? `it unpacks to over the limit of ${inMiB(UNPACKED_BYTES)}` : messageOf(error);
      throw new Unreadable('registry', `the package of ${name} ${version} was refused: ${cause}`);
    });
    commands.push('commit refs/heads/main\ncommitter stilltrue <> 0 +0000\ndata 0\ndeleteall\n');
    for (const [path, content] of files)
      commands.push(`M 100644 inline "${path}"\ndata ${content.length}\n`, content, '\n');
    commands.push(`reset refs/tags/${version}\nfrom refs/heads/main\n\n`);
  }
  await mkdir(dirname(folder), { recursive: true });
  const draft = await mkdtemp(`${folder}-`);
  try {
    await runGit(draft, ['init', '--bare', '--initial-branch=main']);
    const input = Buffer.concat(commands.map((each) => Buffer.from(each)));
    await runGit(draft, ['fast-import', '--quiet'], { input });
    // Another run may have made the same meanwhile.
    await rename(draft, folder).catch((error: unknown) => (existsSync(folder) ? undefined : Promise.reject(error)));
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return folder;
}

/** The regular files of a chart, with those of its packed subcharts. `left` is what all of them may still take. */
async function filesIn(archive: Buffer, left: { bytes: number; files: number }): Promise<Map<string, Buffer>> {
  const tar = await promisify(gunzip)(archive, { maxOutputLength: Math.max(left.bytes, 1) });
  left.bytes -= tar.length;
  const files = new Map<string, Buffer>();
  for (const [name, content] of await entriesOf(tar)) {
    if (BAD_PATH.test(name)) throw new Error('it has a file whose name leads outside the chart');
    if (--left.files < 0) throw new Error(`it has over the limit of ${MOST_FILES} files`);
    // All of a chart lies in one folder.
    const [, ...parts] = name.split('/').filter((part) => part && part !== '.');
    const path = parts.join('/');
    if (!PACKED_SUBCHART.test(path)) files.set(path, content);
    else for (const [inner, each] of await filesIn(content, left)) files.set(`${path.slice(0, -4)}/${inner}`, each);
  }
  files.delete('');
  if (!files.has('Chart.yaml')) throw new Error('it has no Chart.yaml');
  return files;
}

function entriesOf(tar: Buffer): Promise<[string, Buffer][]> {
  // The parser would unpack a second layer of compression by itself, past the limit.
  if (tar.toString('latin1', 257, 262) !== 'ustar' || /^(1f8b|28b52ffd)/.test(tar.toString('hex', 0, 4))) {
    throw new Error('it is no tar archive');
  }
  const entries: Promise<[string, Buffer]>[] = [];
  const onReadEntry = (entry: ReadEntry): void => {
    if (entry.type === 'File') entries.push(entry.concat().then((content) => [entry.path, content]));
    else entry.resume();
  };
  return new Promise((resolve, reject) => {
    new Parser({ strict: true, onReadEntry })
      .on('error', reject)
      .on('end', () => resolve(Promise.all(entries)))
      .end(tar);
  });
}
