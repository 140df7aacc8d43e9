import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Unreadable } from '../../../src/base/errors.js';
import { Parser } from '../../../src/code/parser.js';
import { CODE_SETTINGS } from '../../../src/settings/read-code.js';
import { OUTLINE } from '../../../src/upstream/source/files.js';
import { PATTERN_MATCHES } from '../../../src/upstream/source/queries/pattern.js';
import { Tasks } from '../../../src/upstream/source/tasks.js';
import { TestProject } from '../../support/project.js';
import { TestUpstream } from '../../support/upstream.js';

// An earlier test file may have left its threads running.
vi.hoisted(() => vi.resetModules());

const LARGE = 10_000_000;
const file = (path: string, text: string, asked?: object) => ({ id: path + text.length, path, text, asked });
const pattern = (pattern: string) => file('a.py', 'wait(5)', pattern);

test('only a run that has much to parse starts a thread', async () => {
  let started = 0;
  const count = () => started++;
  process.on('worker', count);
  onTestFinished(() => void process.off('worker', count));
  const tasks = new Tasks();
  await tasks.run(OUTLINE, file('a.rs', 'const A: u8 = 1;'), 150_000);
  expect(started).toBe(0);
  await tasks.run(OUTLINE, file('b.rs', 'const B: u8 = 1;'), 150_000);
  expect(started).toBe(1);
});

describe('on another thread', () => {
  test.each([
    ['an outline', OUTLINE, file('a.rs', '// é😀\nconst A: u8 = 1;')],
    ['a pattern', PATTERN_MATCHES, pattern('wait($VALUE)')],
    [
      'a Go program',
      CODE_SETTINGS,
      { reader: 'go', texts: [['a.go', 'package main\nimport "flag"\nvar a = flag.Int("a", 1, "")']], paths: ['a.go'] },
    ],
  ])('%s reads as it does in place', async (_, task, input) => {
    expect(await new Tasks().run(task, input, LARGE)).toEqual(await task.run(input, new Parser()));
  });

  test('what cannot be read is still no bug, and a bug is still one', async () => {
    const failure = await new Tasks().run(PATTERN_MATCHES, pattern('wait(('), LARGE).catch((error) => error);
    expect(failure).toBeInstanceOf(Unreadable);
    expect(failure.problem).toEqual({
      source: 'source',
      message: 'the pattern wait(( is not one piece of python code',
    });
    await expect(new Tasks().run(OUTLINE, file('a.txt', ''), LARGE)).rejects.toBeInstanceOf(TypeError);
  });
});

describe('with more source than is kept in memory', () => {
  const large = (value: number) => `const RETRIES: u8 = ${value};\n// ${'x'.repeat(1_100_000)}`;
  const upstream = new TestUpstream({ 'a.rs': large(1), 'b.rs': large(2), 'c.rs': large(3) }).tag('v1.0.0');
  const evidence = ['a.rs', 'b.rs', 'c.rs'].map((file) => ({ file, symbol: 'RETRIES' }));
  const project = () => new TestProject(upstream, { claims: { retries: { evidence } } });
  const values = ({ claims }) => claims[0].at.main.evidence.map(({ value }) => value);

  test('the command answers and ends', async () => {
    const { stdout, stderr } = await project().runProcess(['check', '--json']);
    expect([values(JSON.parse(stdout)), stderr]).toEqual([['1', '2', '3'], '']);
  });

  test("the library answers, lets a user's program end, and sets no flag in it", async () => {
    const program = `import { runInNewContext } from 'node:vm';
      import { check, loadWatch } from '${new URL('../../../dist/index.js', import.meta.url)}';
      const result = await check(await loadWatch('watches/widget.yml'), { cache: 'cache' });
      console.log(JSON.stringify([result, runInNewContext('typeof gc')]));`;
    const args = ['--input-type=module', '-e', program];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: project().folder });
    const [result, gc] = JSON.parse(stdout);
    expect([values(result), gc]).toEqual([['1', '2', '3'], 'undefined']);
  });
});
