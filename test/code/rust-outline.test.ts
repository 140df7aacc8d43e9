import { expect, test } from 'vitest';
import { outline } from '../../src/code/languages/rust/outline.js';
import { withoutTests } from '../../src/code/search.js';

/** The text, with what the outline calls `kind` between « and ». */
function marked(text: string, kind: 'tests' | 'comments') {
  return outline(text)[kind].reduceRight(
    (rest, [start, end]) => `${rest.slice(0, start)}«${rest.slice(start, end)}»${rest.slice(end)}`,
    text,
  );
}

test.each([
  '«#[test]\n#[ignore] fn a<A, B>() where A: X, B: Y { "}"; \'}\'; }» fn b() {}',
  '«#[cfg(test)] const A: Map<u8, u8> = Map { a: 1 };» const B: u8 = 2;',
  '«#[cfg(test)] use a::{b, c};» use d;',
  'struct S { «#[cfg(test)] pub a: Map<u8, fn() -> u8>,» b: u8, «#[cfg(test)] c: u8 »}',
  'match x { «#[cfg(test)] A { a } if a < 1 => { 1 }» B => 2, «#[cfg(test)] C => 3,» }',
  'fn f() { «#[cfg(test)] if a { 1 } else { 2 }» if b { g(); } }',
  'fn f() {} mod m {« #![cfg(test)] fn g() {} }» fn h() {}',
  '«#![cfg(test)] fn f() {}»',
  '#[cfg(not(test))] fn f() { "#[test]"; } // #[test]\nfn g() {}',
  '«#[test] fn never_closed() { let a = 1;»',
])('the tests of %j', (expected) => {
  expect(marked(expected.replace(/[«»]/g, ''), 'tests')).toBe(expected);
});

test.each([
  '«/* a /* b */ c */» d «// e»\nf',
  'r#"a "// b"#; "\\"// c"; \'"\'; «// d»',
  "fn f<'a>(a: &'a str) { '\\''; '😀'; } «// it's»",
])('the comments of %j', (expected) => {
  expect(marked(expected.replace(/[«»]/g, ''), 'comments')).toBe(expected);
});

test('a module in another file has its path, the modules around it, and whether it is a test', () => {
  const text = 'mod a { #[path = "x.rs"] #[cfg(test)] pub mod b; mod c; } mod r#d;';
  expect(outline(text).inclusions).toMatchObject([
    { name: 'b', within: ['a'], path: 'x.rs', inTest: true },
    { name: 'c', within: ['a'], path: undefined, inTest: false },
    { name: 'd', within: [], path: undefined, inTest: false },
  ]);
});

test('a module of tests ends at its own brace, and not at one in a raw string', () => {
  const tests = '#[cfg(test)]\nmod tests {\n    const A: &str = r#"\n}\nfn a() {}\n"#;\n}';
  expect(withoutTests(`fn b() {}\n${tests}\n`)).toBe('fn b() {}\n');
  expect(withoutTests(`${tests}\nfn c() {}\n`)).toBe(`${'\n'.repeat(7)}fn c() {}\n`);
});
