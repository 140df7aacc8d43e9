import { expect, test } from 'vitest';
import { reading } from './support.js';

const RUST = `//! Retries are
//! never unbounded.
fn run() {
    warn!("the stream 😀 \\
           closed be\\
           fore \\"done\\"");
    let url = "http://host"; /* a block
     * that wraps */
    limit(10);
}
// first half
const N: u8 = 1;
// second half
#[cfg(test)]
mod tests {
    fn only_here() { limit(0); }
}
`;

test.each([
  ['as it is', RUST],
  ['with a byte order mark and CRLF', `\ufeff${RUST.replaceAll('\n', '\r\n')}`],
])('code, tests and comments are told apart in a file %s', async (_, text) => {
  const read = await reading({ 'a.rs': text });
  expect(await read({ contains: 'closed before "done"' })).toBe('at a.rs#L5');
  expect(await read({ contains: 'http://host' })).toBe('at a.rs#L7');
  expect(await read({ contains: 'never unbounded' })).toBe('missing');
  expect(await read({ contains: 'only_here' })).toBe('missing');
  expect(await read({ contains: 'only_here', in: 'tests' })).toBe('at a.rs#L16');
  expect(await read({ contains: 'fn run', in: 'tests' })).toBe('missing');
  expect(await read({ contains: 'Retries are never unbounded', in: 'comments' })).toBe('at a.rs#L1');
  expect(await read({ contains: 'a block that wraps', in: 'comments' })).toBe('at a.rs#L7');
  expect(await read({ contains: 'first half second half', in: 'comments' })).toBe('missing');
  expect(await read({ match: 'limit\\((\\d+)\\)' })).toBe('10');
  expect(await read({ match: 'limit\\((\\d+)\\)', in: 'tests' })).toBe('0');
});

test('a docstring is a comment', async () => {
  const read = await reading({
    'a.py': 'def f():\n    """Waits a\n    while."""\n    # then\n    # stops\n    log("real")\n',
  });
  expect(await read({ contains: 'Waits a while' })).toBe('missing');
  expect(await read({ contains: 'Waits a while', in: 'comments' })).toBe('at a.py#L2');
  expect(await read({ contains: 'then stops', in: 'comments' })).toBe('at a.py#L4');
  expect(await read({ contains: 'real' })).toBe('at a.py#L6');
});

test('other files are plain text', async () => {
  const read = await reading({ 'run.sh': '# wait 5\nsleep 5\nsleep 7\n' });
  expect(await read({ contains: 'wait 5' })).toBe('at run.sh#L1');
  expect(await read({ match: '^sleep (\\d)' })).toMatch(/^unknown: several matches disagree: 5 in run.sh, 7 in/);
});

test('a file is a test by the convention of its language', async () => {
  const tests = ['tests/a.rs', 'a_test.go', 'pkg/test_a.py', 'a.test.ts', 'src/__tests__/a.js', 'a.spec.tsx'];
  const code = ['src/test.rs', 'latest.go', 'contest.py', 'src/attest.ts'];
  const read = await reading(Object.fromEntries([...tests, ...code].map((path) => [path, 'marker\n'])));
  for (const file of tests) expect(await read({ file, contains: 'marker', in: 'tests' })).toBe(`at ${file}#L1`);
  for (const file of code) expect(await read({ file, contains: 'marker' })).toBe(`at ${file}#L1`);
});

test('a Rust file is a test when another declares it for tests alone', async () => {
  const tests = ['src/fixtures.rs', 'src/fixtures/deep.rs', 'src/agent/net.rs', 'src/inner/nested.rs'];
  const code = ['src/agent/real.rs', 'src/undeclared.rs'];
  const read = await reading({
    ...Object.fromEntries([...tests, ...code].map((path) => [path, 'fn marker() {}\n'])),
    'Cargo.toml': '',
    'src/lib.rs': 'mod agent;\n#[cfg(test)]\npub mod fixtures;\n#[cfg(test)]\nmod inner { mod nested; }\n',
    'src/fixtures.rs': 'mod deep;\nfn marker() {}\n',
    'src/agent/mod.rs': 'mod real;\n',
    'src/agent/real.rs': '#[cfg(test)]\n#[path = "net.rs"]\nmod safety;\nfn marker() {}\n',
  });
  for (const file of tests) expect([file, await read({ file, contains: 'marker' })]).toEqual([file, 'missing']);
  for (const file of code) expect(await read({ file, contains: 'marker' })).toMatch(/^at /);
});
