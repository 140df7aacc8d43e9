import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { Unreadable } from '../../base/errors.js';
import type { Access } from '../access.js';
import { runInGroup } from './process-group.js';
import type { Installed, Program } from './program.js';
import { fill, semverOf } from './program.js';

const INSTALL_SECONDS = 300;
/** What npm needs to find the user's registry. The program itself gets none of it. */
const NPM_SETTINGS = /^(PATH|HOME|npm_config_.*|(https?|no)_proxy|NODE_EXTRA_CA_CERTS|NPM_TOKEN|NODE_AUTH_TOKEN)$/i;

const lockSchema = z.object({
  packages: z.record(
    z.string(),
    z.object({ integrity: z.string().optional(), dependencies: z.record(z.string(), z.string()).optional() }),
  ),
});

/** A published version never changes, so its name is its identity and a quiet run asks the registry nothing. */
export function npmPackage(typed: string, version: string, access: Access): Program {
  const versioned = /^(@[\w.-]+\/)?[\w.-]+$/.test(typed) ? `${typed}@{version}` : typed;
  const spec = fill(versioned.replace('@{version}', `@${semverOf(version)}`), version);
  return { identity: spec, install: (folder) => install(spec, folder, access) };
}

async function install(spec: string, folder: string, { env, offline }: Access): Promise<Installed> {
  await writeFile(join(folder, 'package.json'), '{}');
  // Install scripts would run with the user's home and registry token.
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--no-update-notifier', '--save', '--package-lock'];
  const { status, stopped, output } = await runInGroup({
    command: ['npm', 'install', '--prefix', folder, ...flags, ...(offline ? ['--offline'] : []), '--', spec],
    cwd: folder,
    env: Object.fromEntries(Object.entries(env).filter(([name]) => NPM_SETTINGS.test(name))),
    seconds: INSTALL_SECONDS,
  });
  if (status !== 0) {
    if (offline) throw new Unreadable('run', `${spec} is not in npm's cache, and --offline is set`, { skipped: true });
    const cause = stopped ?? /^npm \S+ code (\w+)/m.exec(output)?.[1] ?? `exit status ${status}`;
    throw new Unreadable('run', `npm could not install ${spec} (${cause}); "npm install ${spec}" shows why`);
  }
  const { packages } = lockSchema.parse(JSON.parse(await readFile(join(folder, 'package-lock.json'), 'utf8')));
  const [name] = Object.keys(packages['']?.dependencies ?? {});
  const [, algorithm, base64] = /^(\w+)-(\S+)/.exec(packages[`node_modules/${name}`]?.integrity ?? '') ?? [];
  if (!base64) throw new Unreadable('run', `npm gave no digest for ${spec}; name a package of a registry`);
  const digest = `${algorithm}:${Buffer.from(base64, 'base64').toString('hex')}`;
  return { digest, path: [join(folder, 'node_modules', '.bin')] };
}
