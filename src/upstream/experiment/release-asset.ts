import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { sha256 } from '../../base/digest.js';
import { Unreadable } from '../../base/errors.js';
import { MIB } from '../../base/limits.js';
import type { Access } from '../access.js';
import { shownUrl } from '../http/http.js';
import type { Installed, Program } from './program.js';
import { fill } from './program.js';
import { unpack } from './unpack.js';

const ASSET_LIMITS = { maxBytes: 512 * MIB, timeoutMs: 300_000 };

interface ReleaseFiles {
  repo?: string;
  version: string;
  asset: string;
  checksums: string;
}

/** A file of a release. Its listed checksum is its identity, so a quiet run downloads only the list. */
export async function releaseAsset(release: ReleaseFiles, access: Access): Promise<Program> {
  const [asset, checksums] = [fill(release.asset, release.version), fill(release.checksums, release.version)];
  const urlOf = (name: string): URL =>
    new URL(`${access.webUrl}/${release.repo}/releases/download/${release.version}/${encodeURIComponent(name)}`);
  const listUrl = urlOf(checksums);
  const remembered = access.offline ? access.cache.get<string>('checksums', listUrl.href) : undefined;
  const list = remembered ?? (await download(listUrl, access)).toString();
  access.cache.set('checksums', listUrl.href, list);
  const sum = listedSum(list, asset);
  if (!sum) throw new Unreadable('run', `${asset} was refused: ${checksums} does not give one SHA-256 checksum for it`);

  const verified = async (): Promise<Buffer> => {
    const kept = join(access.cache.folder, 'programs', sum);
    const cached = await readFile(kept).catch(() => undefined);
    if (cached && sha256(cached) === sum) return cached;
    const content = await download(urlOf(asset), access, ASSET_LIMITS);
    if (sha256(content) !== sum) {
      throw new Unreadable('run', `${asset} was refused: its checksum does not match the one in ${checksums}`);
    }
    // A cache that cannot be written only costs another download.
    await mkdir(dirname(kept), { recursive: true })
      .then(() => writeFile(kept, content))
      .catch(() => {});
    return content;
  };
  const install = async (folder: string): Promise<Installed> => {
    const [digest, file] = [`sha256:${sum}`, join(folder, asset)];
    await writeFile(file, await verified(), { mode: 0o700 });
    if (!/\.(tar|tar\.gz|tgz)$/i.test(asset)) return { digest, path: [folder] };
    const path = await unpack(file, asset, folder);
    await rm(file);
    return { digest, path };
  };
  return { identity: sum, install };
}

async function download(url: URL, access: Access, limits?: typeof ASSET_LIMITS): Promise<Buffer> {
  const { status, body } = await access.http.follow(url, { source: 'run', ...limits });
  if (status !== 200) throw new Unreadable('run', `${shownUrl(url)} answered ${status}`);
  return body;
}

/** Reads what `sha256sum` writes, with or without `--tag`, or a file that is one checksum alone. */
function listedSum(list: string, asset: string): string | undefined {
  if (/^[\da-f]{64}$/i.test(list.trim())) return list.trim().toLowerCase();
  const sums = list.split('\n').flatMap((line) => {
    const { sum, name = '' } =
      (
        /^(?<sum>[\da-f]{64})\s+\*?(?<name>.+)$/i.exec(line.trim()) ??
        /^SHA256 ?\((?<name>.+)\) ?= (?<sum>[\da-f]{64})$/i.exec(line.trim())
      )?.groups ?? {};
    return sum && posix.basename(name) === asset ? [sum.toLowerCase()] : [];
  });
  return new Set(sums).size === 1 ? sums[0] : undefined;
}
