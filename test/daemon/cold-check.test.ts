import { once } from 'node:events';
import { Session } from 'node:inspector/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { TestProject, verdicts } from '../support/project.js';
import { until } from '../support/until.js';
import { TestUpstream } from '../support/upstream.js';
import { deliver, running } from './running.js';

// An earlier test file may have left its threads running.
vi.hoisted(() => vi.resetModules());

/** Holds the next thread at its start, as a debugger does. The promise gives the function that lets it go on. */
async function holdNextThread() {
  const session = new Session();
  session.connect();
  onTestFinished(() => session.disconnect());
  const attached = once(session, 'NodeWorker.attachedToWorker');
  await session.post('NodeWorker.enable', { waitForDebuggerOnStart: true });
  const [{ params }] = await attached;
  const message = JSON.stringify({ id: 1, method: 'Runtime.runIfWaitingForDebugger' });
  return () => session.post('NodeWorker.sendMessageToWorker', { sessionId: params.sessionId, message });
}

test('the daemon answers while a cold check waits for its source to be parsed', async () => {
  const upstream = new TestUpstream({ 'app.py': `RETRIES = 2\n# ${'x'.repeat(300_000)}` }).tag('v1.0.0');
  const claims = { retries: { value: 2, evidence: [{ file: 'app.py', symbol: 'RETRIES' }] } };
  const held = holdNextThread();
  const daemon = await running(new TestProject(upstream, { claims }));
  const release = await held;

  expect(await daemon.health()).toMatchObject({ code: 200, watches: [{ status: 'starting' }] });
  expect(await deliver(daemon.url)).toMatchObject({ status: 202 });
  expect(daemon.results).toEqual([]);

  await release();
  await until(() => expect(daemon.results).not.toEqual([]));
  expect(verdicts(daemon.results[0])).toEqual({ 'v1.0.0': 'holds', main: 'holds' });
});
