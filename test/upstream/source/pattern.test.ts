import { expect, test } from 'vitest';
import { reading } from './support.js';

const RUST = `const LIMIT: u8 = 3;
async fn run() {
    // finish(tx, true, "comment");
    crate::guard::finish(
        tx,
        false,
        "stop",
    ).await;
    retry(LIMIT);
    send(tx, mode.is_strict());
    let options = Options { depth: 2, wide: true };
    client.timeout(Duration::from_secs(30));
    tokio::select! { _ = a => { assert!(hidden(7)); } }
}
#[test]
fn check() { finish(tx, true, "test"); }
`;

test('a Rust call is matched by its path or its name, whatever its wrapping', async () => {
  const read = await reading({ 'a.rs': RUST });
  expect(await read({ pattern: 'crate::guard::finish($_, false, $$$)' })).toBe('at a.rs#L4');
  expect(await read({ pattern: 'finish($A, $VALUE, $$$)' })).toBe('false');
  expect(await read({ pattern: 'guard::finish($A, $VALUE, $$$)' })).toBe('false');
  expect(await read({ pattern: 'finish($_, true, $$$)' })).toBe('missing');
  expect(await read({ pattern: 'finish($A, $VALUE, $$$)', in: 'tests' })).toBe('true');
});

test('$VALUE is a literal where it can be worked out, and else the code as written', async () => {
  const read = await reading({ 'a.rs': RUST });
  expect(await read({ pattern: 'retry($VALUE, $$$)' })).toBe('3');
  expect(await read({ pattern: '$_.timeout($VALUE)' })).toBe('30');
  expect(await read({ pattern: 'send($_, $VALUE)' })).toBe('mode.is_strict()');
});

test('a pattern can be an item, a statement or a field, and is found inside macros', async () => {
  const read = await reading({ 'a.rs': RUST });
  expect(await read({ pattern: 'const LIMIT: $_ = $VALUE' })).toBe('3');
  expect(await read({ pattern: 'let options = $_;' })).toBe('at a.rs#L11');
  expect(await read({ pattern: 'depth: $VALUE' })).toBe('2');
  expect(await read({ pattern: 'async fn run() { $$$ }' })).toBe('at a.rs#L2');
  expect(await read({ pattern: 'hidden($VALUE)' })).toBe('7');
  expect(await read({ pattern: 'hidden(7)' })).toBe('at a.rs#L13');
});

test('calls and fields are matched in the other languages', async () => {
  const read = await reading({
    'a.go': 'package a\nfunc f() {\n time.Sleep(5 * time.Second)\n wait(2)\n c := Client{Retries: 4}\n}\nconst N = 9\n',
    'a.py': 'fetch(url, timeout=10)\nd = {"depth": 3}\n',
    'a.ts': 'fetch(url, { retries: 6 });\nconst port = 80;\n',
  });
  expect(await read({ file: 'a.go', pattern: 'time.Sleep($VALUE)' })).toBe('5');
  expect(await read({ file: 'a.go', pattern: 'wait($VALUE)' })).toBe('2');
  expect(await read({ file: 'a.go', pattern: 'Retries: $VALUE' })).toBe('4');
  expect(await read({ file: 'a.go', pattern: 'const N = $VALUE' })).toBe('9');
  expect(await read({ file: 'a.py', pattern: 'fetch($$$, timeout=$VALUE)' })).toBe('10');
  expect(await read({ file: 'a.py', pattern: 'timeout=$VALUE' })).toBe('10');
  expect(await read({ file: 'a.py', pattern: '"depth": $VALUE' })).toBe('3');
  expect(await read({ file: 'a.ts', pattern: 'retries: $VALUE' })).toBe('6');
  expect(await read({ file: 'a.ts', pattern: 'fetch($_, { retries: $VALUE })' })).toBe('6');
  expect(await read({ file: 'a.ts', pattern: 'const port = $VALUE' })).toBe('80');
});

test('a pattern that is not code is unknown, never missing', async () => {
  const read = await reading({ 'a.rs': RUST });
  expect(await read({ pattern: 'finish($A, (' })).toMatch(/^unknown: the pattern .* is not one piece of rust code/);
});
