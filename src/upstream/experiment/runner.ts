import { copyFile, mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { codeOf, Unreadable } from '../../base/errors.js';
import type { Experiment } from '../../watch/experiment.js';
import { isFile, namedFiles } from './named-files.js';
import { type Exit, runInGroup } from './process-group.js';
import type { Program } from './program.js';
import { fill } from './program.js';
import { type SentRequest, startServer } from './scripted-server.js';

const DEFAULT_SECONDS = 30;

interface RunOptions {
  experiment: Experiment;
  version: string;
  program: Program;
  /** The folder of the watch. */
  folder: string;
  /** The user's `PATH`, which is all that the program gets of their environment. */
  path?: string;
}

/** What one run showed, free of terminal escapes and of this run's port and folders. */
export interface Run extends Exit {
  digest: string;
  requests: SentRequest[];
}

/** Runs an experiment once, in folders of its own that are removed afterwards. */
export async function runExperiment(options: RunOptions): Promise<Run> {
  let root: string | undefined;
  try {
    root = await realpath(await mkdtemp(join(tmpdir(), 'stilltrue-run-')));
    return await runIn(root, options);
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new Unreadable('run', `it could not be set up (${codeOf(error)} in ${error.syscall})`);
  } finally {
    // If the program made a file undeletable, the system is left to clean it up, since the observation is still good.
    if (root) await rm(root, { recursive: true, force: true, maxRetries: 2 }).catch(() => {});
  }
}

async function runIn(root: string, options: RunOptions): Promise<Run> {
  const { experiment, version } = options;
  const [cwd, home, temp] = [join(root, 'work'), join(root, 'home'), join(root, 'tmp')];
  await Promise.all([cwd, home, temp].map((folder) => mkdir(folder)));
  const { digest, path } = await options.program.install(cwd);
  const server = await startServer(experiment.replies ?? []);
  const filled = (text: string): string => fill(text, version, server.url);
  try {
    for (const [name, content] of Object.entries(experiment.files ?? {})) {
      await mkdir(dirname(join(cwd, name)), { recursive: true });
      await writeFile(join(cwd, name), filled(content), { mode: content.startsWith('#!') ? 0o700 : 0o600 });
    }
    const outcome = await runInGroup({
      command: await locate(experiment.command.map(filled), cwd, options),
      cwd,
      env: {
        PATH: [...path, options.path ?? '/usr/bin:/bin'].join(delimiter),
        HOME: home,
        TMPDIR: temp,
        LANG: 'C.UTF-8',
        TERM: experiment.terminal ? 'xterm-256color' : 'dumb',
        ...Object.fromEntries(Object.entries(experiment.env ?? {}).map(([name, value]) => [name, filled(value)])),
      },
      seconds: experiment.timeout ?? DEFAULT_SECONDS,
      terminal: experiment.terminal,
      signal: server.flooded,
      type: (keyboard, lastOutput) =>
        typeInput(keyboard, { ...experiment, input: experiment.input?.map(filled) }, () =>
          Math.max(lastOutput(), server.lastBusy()),
        ),
    });
    const withPlaceholders = (text: string): string =>
      text
        .replaceAll(root, '{run}')
        .replaceAll(join(options.folder, '/'), options.folder === '/' ? '/' : '{watch}/')
        .replaceAll(server.url, '{server}')
        .replace(new RegExp(`(?<=(?:127\\.0\\.0\\.1|localhost):|[Pp]ort\\W{1,4})${server.port}\\b`, 'g'), '{port}');
    return {
      ...outcome,
      digest,
      output: withPlaceholders(withoutEscapes(outcome.output)),
      requests: server.requests.map(({ method, path, body }) => ({
        method,
        path: withPlaceholders(path),
        body: withPlaceholders(body),
      })),
    };
  } finally {
    server.close();
  }
}

/** Points the words that name a file beside the watch at that file. What the working folder holds comes first. */
function locate(words: string[], cwd: string, { experiment, folder, version }: RunOptions): Promise<string[]> {
  const named = namedFiles(experiment, folder, version);
  return Promise.all(
    words.map(async (word, index) => {
      if (!isAbsolute(word) && isFile(join(cwd, word))) return index === 0 ? join(cwd, word) : word;
      const file = named[index];
      if (!file || !experiment.program?.npm || (index === 0 && isAbsolute(word))) return file ?? word;
      // Node looks for a package from where the script lies, so the script must lie beside the one installed.
      await copyFile(file, join(cwd, basename(file)));
      return join(cwd, basename(file));
    }),
  );
}

function withoutEscapes(output: string): string {
  // Node 20 leaves part of a window title or a link behind, so those go first.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these delimit them
  return stripVTControlCharacters(output.replace(/\x1b\][^\x07\x1b]*(\x07|\x1b\\)/g, ''))
    .replace(/\r+\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '');
}

/** Ctrl-D ends many programs at once, so it waits longer than a line does, to outlast a backoff. */
const PAUSES_BEFORE_END = 3;

/** Gives a program its input. In a terminal it waits for quiet before each line, as a person waits for the prompt. */
async function typeInput(
  keyboard: Writable,
  { input = [], terminal, pause = 1 }: Pick<Experiment, 'input' | 'terminal' | 'pause'>,
  lastBusy: () => number,
): Promise<void> {
  if (!terminal) {
    keyboard.end(input.map((line) => `${line}\n`).join(''));
    return;
  }
  const typeAfter = async (seconds: number, keys: string): Promise<void> => {
    const since = performance.now();
    const left = (): number => Math.max(since, lastBusy()) + seconds * 1000 - performance.now();
    while (keyboard.writable && left() > 0) await sleep(left(), undefined, { ref: false });
    if (keyboard.writable) keyboard.write(keys);
  };
  for (const line of input) await typeAfter(pause, `${line}\r`);
  await typeAfter(pause * PAUSES_BEFORE_END, '\x04');
}
