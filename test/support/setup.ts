import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';

// No test may pick up the developer's token, webhooks, proxy or cache, or reach GitHub by default.
for (const name of Object.keys(process.env)) {
  if (/^(GITHUB_|STILLTRUE_(?!TEST_)|SLACK_|DISCORD_|RUNNER_|FORCE_COLOR)/.test(name) || /_proxy$/i.test(name))
    delete process.env[name];
}
process.env.GITHUB_API_URL = 'http://127.0.0.1:1';
// Node reads these certificates as it starts, which takes longer than most commands do. Only a full run installs packages.
if (!process.env.STILLTRUE_TEST_ALL) delete process.env.NODE_EXTRA_CA_CERTS;

const scratch = mkdtempSync(join(process.env.STILLTRUE_TEST_SCRATCH, 'file-'));
process.env.TMPDIR = scratch;
process.env.XDG_CACHE_HOME = join(scratch, 'cache');
