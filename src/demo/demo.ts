import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { messageOf, UsageError } from '../base/errors.js';
import { check } from '../check/check.js';
import type { CheckResult } from '../check/result.js';
import { guide } from '../guide/guide.js';
import type { GuideResult } from '../guide/result.js';
import { Store } from '../store/store.js';
import { runGit } from '../upstream/git/run-git.js';
import { loadWatch } from '../watch/load.js';
import type { Chapter } from './story.js';
import { EXAMPLE_REPO, EXAMPLE_SITE, EXAMPLE_WATCH, GUIDE_FILE, STORY } from './story.js';

const NAME = 'example';

interface DemoStep {
  date: string;
  tells: string;
  result: CheckResult;
}

interface Demo {
  steps: DemoStep[];
  /** The user's guide, checked after the last step. */
  guide: GuideResult[];
}

/** Runs the real pipeline through the story, and leaves its snapshot and reports in `state`. */
export async function demo(state = '.'): Promise<Demo> {
  const store = new Store(state, NAME);
  const stored = await store.load();
  if (stored && stored.repo !== EXAMPLE_REPO) {
    throw new UsageError(
      `${store.snapshotPath} is of ${stored.repo}, and the demo would replace it; give another --state`,
    );
  }
  const scratch = await mkdtemp(join(tmpdir(), 'stilltrue-demo-'));
  try {
    const played = await play(scratch);
    // The committed example must not change with each build.
    const copy = new Store(scratch, NAME);
    const snapshot = await copy.load();
    if (snapshot) await copy.save({ ...snapshot, readBy: undefined });
    // A report's name holds a digest of its changes, so those of an earlier story would stay beside the new ones.
    for (const { file } of stored?.reports ?? []) await rm(store.reportPath(file), { force: true });
    for (const folder of ['snapshots', 'reports']) {
      await cp(join(scratch, folder), join(state, folder), { recursive: true }).catch((error: unknown) => {
        throw new UsageError(`the demo's output cannot be written: ${messageOf(error)}`);
      });
    }
    const steps = played.steps.map((step) => ({
      ...step,
      result: { ...step.result, report: step.result.report?.replace(scratch, state) ?? null },
    }));
    return { ...played, steps };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function play(folder: string): Promise<Demo> {
  const save = async (file: string, text: string): Promise<void> => {
    await mkdir(dirname(join(folder, file)), { recursive: true });
    await writeFile(join(folder, file), text);
  };
  await save(`watches/${NAME}.yml`, EXAMPLE_WATCH);
  const watch = await loadWatch(join(folder, `watches/${NAME}.yml`));
  const options = {
    state: folder,
    cache: join(folder, 'cache'),
    offline: true,
    env: { GITHUB_SERVER_URL: EXAMPLE_SITE },
  };
  const steps: DemoStep[] = [];
  for (const [index, { date, tells, tracker, guide: written }] of STORY.entries()) {
    await buildRepository(join(folder, 'lantern.git'), STORY.slice(0, index + 1));
    await save('issues.json', JSON.stringify(tracker));
    if (written) await save(GUIDE_FILE, written);
    steps.push({ date, tells, result: await check(watch, { ...options, now: () => new Date(`${date}T12:00:00Z`) }) });
  }
  return { steps, guide: await guide([watch], { state: folder, folder }) };
}

/** Makes the bare repository as it stands after these chapters. Fixed dates give the same commits on every machine. */
async function buildRepository(folder: string, chapters: Chapter[]): Promise<void> {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commands = chapters.flatMap(({ date, commit, tag }) => [
    `commit refs/heads/main\ncommitter Example <lantern@git.example> ${Date.parse(date) / 1000} +0000\n`,
    data(`${commit.subject}\n`),
    ...Object.entries(commit.files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
    tag ? `reset refs/tags/${tag}\nfrom refs/heads/main\n` : '',
  ]);
  await mkdir(folder, { recursive: true });
  await runGit(folder, ['init', '--bare', '--object-format=sha1']);
  await runGit(folder, ['fast-import', '--force'], { input: commands.join('') });
}
