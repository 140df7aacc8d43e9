import { existsSync, mkdtempSync, readFileSync, rmSync, statfsSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const MEMORY = '/dev/shm';

/** Linux keeps this folder in memory. In a container it is often small, or runs no programs. */
function canUseMemory(): boolean {
  const mounts = existsSync('/proc/mounts') ? readFileSync('/proc/mounts', 'utf8') : '';
  const options = mounts.split('\n').findLast((line) => line.includes(` ${MEMORY} tmpfs rw`));
  if (!options || options.includes('noexec')) return false;
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize > 2 * 2 ** 30;
}

// `npm test` loads the source once for many test files. They then share the fixtures that their helpers build, so
// temporary files stay until the run has ended. There are tens of thousands, and git waits for a disk to store many.
const scratch = mkdtempSync(join(canUseMemory() ? MEMORY : tmpdir(), 'stilltrue-test-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const LONG = /\/(manual|interrupted|action|runner|resources|gitea|browser|public-surface)\.test\.ts$/;

/** Vitest takes a short file for a quick one, and so would end the run with one long test and idle cores. */
class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification): number => Number(LONG.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    env: { STILLTRUE_TEST_SCRATCH: scratch },
    sequence: { sequencer: LongFirst },
    // A test spends much of its time waiting for a process or a server, so it takes more workers than cores to keep them busy.
    maxWorkers: availableParallelism() + 2,
    // Generous, because tests start real processes. Speed is the benchmark's business.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
