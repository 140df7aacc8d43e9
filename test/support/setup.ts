import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// No test may pick up the developer's token, webhooks, proxy or cache, or reach GitHub by default.
for (const name of Object.keys(process.env)) {
  if (/^(GITHUB_|STILLTRUE_(?!TEST_)|SLACK_|DISCORD_|RUNNER_|FORCE_COLOR)/.test(name) || /_proxy$/i.test(name))
    delete process.env[name];
}
process.env.GITHUB_API_URL = 'http://127.0.0.1:1';

const scratch = mkdtempSync(join(tmpdir(), 'stilltrue-test-'));
process.env.TMPDIR = scratch;
process.env.XDG_CACHE_HOME = join(scratch, 'cache');
afterAll(() => rmSync(scratch, { recursive: true, force: true }));
