import { expect, test } from 'vitest';
import { read } from './support.js';

const main = (html) => read('a.html', `<main>${html}</main>`);
const CODE = ['code: a = 1\n  b = 2'];

test.each([
  ['in elements of any class', '<pre><i class=x>9</i>a = 1\n<i class=x>10</i>  b = 2</pre>', CODE],
  ['in a line of their own each', '<pre><div><b>1</b>a = 1</div><div><b>2</b>  b = 2</div></pre>', CODE],
  ['in a table', '<table><tr><td><pre>1\n2</pre><td><pre>a = 1\n  b = 2</pre></table>', CODE],
  ['beside the code', '<pre>a = 1\n  b = 2</pre><div aria-hidden=true>1<br>2</div>', CODE],
  ['unless they are the code', '<pre><i class=mi>1</i> a\n<i class=mi>2</i> b</pre>', ['code: 1 a\n2 b']],
  ['unless they do not count up', '<pre><i>200</i> a\n<i>404</i> b</pre>', ['code: 200 a\n404 b']],
])('line numbers are left out %s', async (_name, html, lines) => {
  expect(await main(html)).toEqual(lines);
});

test.each([
  '<h2 id=a>Retry<a class=x href=#a>Link to this heading</a></h2>',
  '<h2 id=a><a href=#a>Permalink</a> Retry</h2>',
  '<h2 id=a><a href=#a>Retry</a><span hidden>Copied</span></h2>',
  '<h2 id=a>Retry</h2><a href=#a><svg></svg><span class=sr-only>Section titled Retry</span></a>',
  '<h2 id=a>Retry<span style="color: red; display: none">Old</span></h2>',
])('%s is only its title', async (html) => {
  expect(await main(html)).toEqual(['Retry #a']);
});

test('a tab that is not open is text, under its label', async () => {
  const tabs =
    '<ul role=tablist><li>A<li>B</ul><div><div role=tabpanel>One</div><div role=tabpanel hidden>Two</div></div>';
  expect(await main(`<div class=tabs-container>${tabs}</div>`)).toEqual(['A', 'One', 'B', 'Two']);
});

test.each([
  ['<div><a href=a>Home</a></div><div><h1>A</h1><p>Text</div><div>Built today</div>', ['A #', 'Text']],
  ['<div><h1>A</h1><p>Text</div><div>It is 3.</div>', ['A #', 'Text', 'It is 3.']],
])('with no main element, a menu shows what the template is in %s', async (html, lines) => {
  expect(await read('a.html', html)).toEqual(lines);
});
