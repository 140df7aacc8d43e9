import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

// `npm test` loads the source once for many test files. They then share the fixtures that their helpers build, so
// temporary files stay until the run has ended.
const scratch = mkdtempSync(join(tmpdir(), 'stilltrue-test-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    env: { STILLTRUE_TEST_SCRATCH: scratch },
    // A test spends much of its time waiting for a process or a server, so one more worker than cores keeps them busy.
    maxWorkers: availableParallelism() + 1,
    // Generous, because tests start real processes. Speed is the benchmark's business.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
