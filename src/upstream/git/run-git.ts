import { type ChildProcessWithoutNullStreams, execFile, spawn } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { type SimpleGit, simpleGit } from 'simple-git';
import { codeOf, messageOf, Unreadable, UsageError } from '../../base/errors.js';
import { once } from '../../base/once.js';
import { withoutCredentials } from '../../base/secrets.js';

/** How long git may stay silent before it is stopped. */
export const SILENCE_MS = 120_000;

const SETTINGS = {
  'core.quotePath': 'false',
  'log.showSignature': 'false',
  // A bare clone reads `.mailmap` from a blob, which a partial one lacks.
  'log.mailmap': 'false',
  'mailmap.blob': '',
  // The folder is always named outright, so git cannot stumble into a bare repository that somebody has planted.
  'safe.bareRepository': 'all',
};

export interface GitCall {
  input?: string | Buffer;
  /** Exit statuses that are an answer, beside 0. */
  accept?: number[];
  /** Configuration for a call that may use the network. Without it, the call cannot reach a remote. */
  remote?: Record<string, string>;
  /** More variables for git. */
  env?: Record<string, string>;
}

export interface GitReply {
  output: Buffer;
  status: number;
  /** Its standard error. */
  log: string;
}

/** An older git ignores `GIT_CONFIG_COUNT`, through which every setting reaches it. */
const OLDEST = { major: 2, minor: 31 };

const NEEDED = `stilltrue needs git ${OLDEST.major}.${OLDEST.minor} or later`;

/** Throws if the git on this `PATH` is missing or too old. Any other trouble shows in the call that needs it. */
const assertGitVersion = once(async (_path: string | undefined): Promise<void> => {
  const { stdout } = await promisify(execFile)('git', ['--version']).catch((error: unknown) => {
    if (codeOf(error) === 'ENOENT') throw new Unreadable('git', `git was not found; ${NEEDED}`);
    return { stdout: '' };
  });
  const [version, major, minor] = /(\d+)\.(\d+)(?:\.\d+)?/.exec(stdout) ?? [];
  if (version && (Number(major) - OLDEST.major || Number(minor) - OLDEST.minor) < 0) {
    throw new UsageError(`${NEEDED}, and this is git ${version}; install a newer one`);
  }
});

/** Runs git in the repository at `folder`. A failure is `Unreadable`. */
export async function runGit(folder: string, args: string[], call: GitCall = {}): Promise<GitReply> {
  const reply = startGit(folder, args, call);
  // The version is asked meanwhile, and a git that is missing or too old is the better explanation of any failure.
  await Promise.all([assertGitVersion(process.env.PATH), reply.catch(() => {})]);
  return reply;
}

async function startGit(folder: string, args: string[], call: GitCall): Promise<GitReply> {
  const reply: GitReply = { output: Buffer.alloc(0), status: 0, log: '' };
  try {
    const config = configOf(call.remote);
    const env = { ...environment(folder, config, call.remote !== undefined), ...call.env };
    const git: SimpleGit = simpleGit({
      baseDir: folder,
      allowConfig: config.map(([key]) => key),
      allowEnvironment: Object.keys(env),
      unsafe: { allowUnsafeConfigEnvCount: true, allowUnsafeCredentialHelper: true, allowUnsafeConfigPaths: true },
      timeout: { block: SILENCE_MS },
      completion: { onClose: true, onExit: false },
      input: () => call.input,
      // Left alone, simple-git takes a silent exit 1 for success, and decodes the output as text.
      errors: (error, { exitCode, stdOut, stdErr }) => {
        reply.output = Buffer.concat(stdOut);
        reply.status = exitCode;
        reply.log = Buffer.concat(stdErr).toString();
        stdOut.length = 0;
        if (exitCode === 0 || call.accept?.includes(exitCode)) return undefined;
        return error ?? Buffer.from(reply.log || `exit status ${exitCode}`);
      },
    });
    await git.env(env).raw(args);
    return reply;
  } catch (error) {
    throw gitFailure(args[0], error);
  }
}

/** Starts a git that reads, and is given its input bit by bit, which simple-git cannot do. */
export function spawnGit(folder: string, args: string[]): ChildProcessWithoutNullStreams {
  return spawn('git', args, { cwd: folder, env: environment(folder, configOf(), false), windowsHide: true });
}

export function gitFailure(command: string | undefined, error: unknown): Unreadable {
  const lines = withoutCredentials(messageOf(error))
    .trim()
    .split(/[\r\n]+/);
  const cause = lines.find((line) => /^(fatal|error):/.test(line)) ?? lines[0];
  return new Unreadable('git', `git ${command} failed: ${cause?.replace(/^(fatal|error): /, '')}`);
}

function configOf(remote?: Record<string, string>): [string, string][] {
  return [...trustedFolders(), ...Object.entries({ ...SETTINGS, ...remote })];
}

/** What git needs to reach a remote as the user would. Other `GIT_` variables could point it at another repository. */
const FOR_REMOTES = /^(GIT_(SSL_|SSH|ASKPASS|PROXY|EXEC_PATH)|SSH_)/;
const NEVER_NEEDED =
  /^(GIT_(?!CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$)|SSH_ASKPASS|EDITOR$|VISUAL$|PAGER$|PREFIX$|GITHUB_TOKEN$)/;

/** The `safe.directory` entries that the user gives through the environment, which our own settings would replace. */
function trustedFolders(): [string, string][] {
  const { env } = process;
  return Array.from({ length: Number(env.GIT_CONFIG_COUNT) || 0 }, (_, index) => index)
    .filter((index) => env[`GIT_CONFIG_KEY_${index}`]?.toLowerCase() === 'safe.directory')
    .map((index) => ['safe.directory', env[`GIT_CONFIG_VALUE_${index}`] ?? '']);
}

function environment(folder: string, config: [string, string][], remote: boolean): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !NEVER_NEEDED.test(name) || (remote && FOR_REMOTES.test(name)),
  );
  return {
    ...Object.fromEntries(inherited),
    ...Object.fromEntries(
      config.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
    GIT_CONFIG_COUNT: String(config.length),
    // A folder that is no repository must not be read as part of the one around it.
    GIT_CEILING_DIRECTORIES: dirname(folder),
    GIT_TERMINAL_PROMPT: '0',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_LITERAL_PATHSPECS: '1',
    // A partial clone would otherwise fetch, and write, each blob that it lacks.
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: remote ? 'file:git:http:https:ssh' : 'none',
    LC_ALL: 'C',
  };
}
