import { expect, test } from 'vitest';
import { auditStory, foundOn, pagesOf, reference } from './story.js';

async function findingsOf(cases: string[][]) {
  const { findings, problems } = await auditStory(pagesOf(cases)).run();
  expect(problems).toEqual([]);
  return foundOn(cases, findings);
}

test('a default in the reference, or in its description, that differs from the source is proven, with both sides', async () => {
  const { findings } = await auditStory(reference('5', 'Keeps jobs. Default: `false`.')).run();
  expect(findings).toMatchObject([
    {
      kind: 'reference-default',
      subject: 'net.max_retries',
      page: 'reference.md',
      confidence: 'proven',
      docs: { value: '5', line: 7, url: expect.stringContaining('docs/reference.md#net') },
      against: { value: '2', url: expect.stringMatching(/src\/config\.rs#L\d+$/) },
    },
    { kind: 'stated-default', subject: 'queue.persist_jobs', confidence: 'proven' },
  ]);
});

test('defaults stated in prose and tables', async () => {
  const cases = [
    ['With the default `queue.persist_jobs = false`, jobs are lost.', 'proven queue.persist_jobs'],
    ['`max_retries` defaults to 3.', 'proven net.max_retries'],
    ['`net.max_retries` (default `3`) bounds them.', 'proven net.max_retries'],
    ['The default for `max_retries` is 3.', 'proven net.max_retries'],
    ['By default, `persist_jobs` is `false`.', 'proven queue.persist_jobs'],
    ['`persist_jobs` is off by default.', 'proven queue.persist_jobs'],
    ['- `max_retries`: how often to try. Defaults to `3`.', 'proven net.max_retries'],
    ['## Queue\n\n`timeout_ms` defaults to 5 seconds.', 'proven queue.timeout_ms'],
    ['Under `[net]`:\n\n| Option | Default |\n|---|---|\n| `timeout_ms` | 1000 |', 'proven net.timeout_ms'],
    ['A stream may idle for `IDLE_SECS` (60) seconds.', 'proven IDLE_SECS'],
    ['## Net\n\n`timeout_ms` defaults to 5 seconds.', ''],
    ['`url_schemes` defaults to `["https", "http"]`.', ''],
    ['`url_schemes` defaults to `["https"]`.', 'proven net.url_schemes'],
    ['`timeout_ms` defaults to 1000.', ''],
    ['When `IDLE_SECS` is 0, there is no limit. `IDLE_SECS` is 2 times the backoff.', ''],
    ['`max_retries` and `net.timeout_ms` default to 2 and 5000, respectively.', ''],
    ['`net.timeout_ms` defaults to 5 000. `max_retries` defaults to 1 + 1. `max_upload_bytes` defaults to 5^2.', ''],
    ['`max_upload_bytes` defaults to 25 MB, and `warn_ratio` defaults to 0.80.', ''],
    ['`warn_ratio` sets when to warn; defaults to 80%.', ''],
    ['Set `max_retries = 9` to change the default.', ''],
    ['`timeout_ms` defaults to 30000.', 'suspected timeout_ms'],
    ['The tool takes `max_workers` (default 1).', 'suspected max_workers'],
    ['`net.max_depth` (default 3) limits nesting.', 'suspected net.max_depth'],
    ['Before 0.9, `max_retries` was unbounded, and `max_retries` defaults to 7 there.', 'suspected net.max_retries'],
    ['`max_retries` defaults to 5 on Windows.', 'suspected net.max_retries'],
    ['Status: accepted\n\n`max_retries` defaults to 3.', 'suspected net.max_retries'],
  ];
  expect(await findingsOf(cases)).toEqual(cases);
});

test('paths, log lines and pending items', async () => {
  const cases = [
    ['See `src/old.rs`.', 'proven src/old.rs'],
    ['The pool lives in `src/pool.rs:12`.', 'proven src/pool.rs'],
    ['See `src/main.rs`, `src/generated.rs` and `other/thing.rs`.', ''],
    ['`./src/pool.rs`\n\n```rust\nfn pool() {}\n```', ''],
    ['Start from `src/myplugin.rs`.', ''],
    ['It is registered in `src/pool.rs`:\n\n```rust\nfn pool() {}\n```', ''],
    ['`src/pool.rs` does not exist yet.', 'suspected src/pool.rs'],
    ['Create `src/pool.rs`.', 'suspected src/pool.rs'],
    ['We propose a split.\n\nSee `src/old.rs`.', ''],
    [
      'It logs `upload streaming failed, falling back to a plain request`.',
      'proven upload streaming failed, falling back to a plain request',
    ],
    ['It logs `the cache was rebuilt from scratch`.', 'proven the cache was rebuilt from scratch'],
    ['It logs `upload stream failed, falling back to a plain request`.', ''],
    ['The error is `could not reach mirror after several attempts`.', ''],
    ['The error is `could not reach it`.', ''],
    ['It logs `could not reach the mirror after all attempts`.', ''],
    ['It logs `nothing was written to the weekly report today`.', ''],
    ['The shell fails with `no space left on device`.', 'suspected no space left on device'],
    ['Uploads restart until #41 lands.', 'proven #41'],
    ['Resuming is tracked in #41.', 'suspected #41'],
    ['Resuming was added in #41, and #77 is still open.', ''],
    ['Uploads restart until #77 lands.', ''],
    ['The fix in #41 is still pending.', 'proven #41'],
    ['#41 fixed the pending queue. Requests stayed pending until #41 landed.', ''],
    ['Kernel logs show `no destination is available now`.', 'suspected no destination is available now'],
    ['nginx logs `upstream closed the connection early`.', 'suspected upstream closed the connection early'],
    ['[#41](https://github.com/other/library/pull/41) is pending.', ''],
  ];
  expect(await findingsOf(cases)).toEqual(cases);
});

test('an id survives rewording and moved lines, but not another value', async () => {
  const { upstream, run } = auditStory({ 'docs/a.md': '# A\n\n`max_retries` defaults to 3.\n' });
  const id = async (version: string) => (await run(version)).findings[0]?.id;
  upstream.commit({ 'docs/a.md': '# A\n\nHello.\n\n## More\n\nThe default for `net.max_retries` is `3`.\n' });
  expect(await id('main')).toBe(await id('v1.0.0'));
  upstream.commit({ 'docs/a.md': '# A\n\n`max_retries` defaults to 4.\n' });
  expect(await id('main')).not.toBe(await id('v1.0.0'));
});

test('a source that cannot be read is a problem, not a clean audit', async () => {
  const { problems } = await auditStory({ 'src/config.rs': null }).run();
  expect(problems).toMatchObject([{ source: 'source' }]);
});

test('a reworded message is cited in the code, and not in a test that has the old words', async () => {
  const { findings } = await auditStory({
    'docs/a.md': '# A\n\nIt logs `upload streaming failed, falling back to a plain request`.\n',
    'src/a.spec.ts': 'expect(log).toBe("net: upload streaming broke, falling back to a plain request");\n',
  }).run();
  expect(findings).toMatchObject([{ confidence: 'proven', against: { where: 'src/main.rs', line: 6 } }]);
});
