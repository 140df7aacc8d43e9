import { UsageError } from '../base/errors.js';
import { fitSummary } from '../publish/fit.js';
import { blocks, bullets, code } from '../report/markdown.js';
import { checkWatches } from './check.js';
import { readInputs } from './inputs.js';
import { reviewPins } from './review.js';
import type { Job } from './runner.js';
import { addSummary, annotate, setOutputs } from './runner.js';

const job: Job = { failures: [], summary: '' };
try {
  const inputs = readInputs(process.env);
  await (inputs.mode === 'review' ? reviewPins : checkWatches)(inputs, job);
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  job.failures.push(error.message);
}
const failures = [...new Set(job.failures)];
const failed = failures.length > 0 && `## Why this run failed\n\n${bullets(failures.map(code))}`;
addSummary(fitSummary(blocks(failed, job.summary), `The whole is in the log, or in ${code('reports/')}.`));
for (const failure of failures) annotate('error', failure);
if (failures.length > 0) process.exitCode = 1;

if (process.env.STILLTRUE_CACHE_IS_FRESH !== 'true') {
  const { mayShareCache } = await import('./shared-cache.js');
  if (await mayShareCache(process.env)) setOutputs({ save: 'true' });
  else annotate('notice', 'The clones are not cached, since forks can read the cache, and one of them may be private.');
}
