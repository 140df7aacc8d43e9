import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readFiles, tempFolder } from '../../support/folder.js';
import { outline, sectionsOf } from './support.js';

const SITES = [
  { generator: 'mkdocs', docs: 'docs', command: ['mkdocs', 'build', '--quiet', '--site-dir', 'built'] },
  { generator: 'sphinx', docs: 'docs', command: ['sphinx-build', '-q', 'docs', 'built'] },
  { generator: 'hugo', docs: 'content', command: ['hugo', '--quiet', '--destination', 'built'] },
];

function builtPath(generator: string, source: string) {
  return generator === 'hugo'
    ? source.replace(/(\/?)(_index)?\.md$/, '/index.html')
    : source.replace(/\.\w+$/, '.html');
}

/** All that evidence can read: the text, the cells, the code spans and the entries with their anchors. */
function readable(sections) {
  return {
    lines: outline(sections),
    levels: sections.map(({ level }) => level),
    entries: sections.flatMap(({ definitions = [] }) => definitions),
    code: sections.flatMap(({ blocks }) => blocks.map(({ code }) => code)),
  };
}

describe.each(SITES)('$generator', ({ generator, docs, command: [program, ...args] }) => {
  const wanted = process.env.STILLTRUE_TEST_ALL === '1' || spawnSync('which', [program]).status === 0;

  test.runIf(wanted)('builds every page to what its source is read as', async () => {
    const fixture = `test/fixtures/markup/${generator}`;
    const folder = tempFolder();
    cpSync(fixture, folder, { recursive: true });
    execFileSync(program, args, { cwd: folder, stdio: 'pipe' });
    const [sources, built] = [readFiles(fixture), readFiles(join(folder, 'built'))];
    const files = Object.fromEntries(Object.entries(sources).map(([path, text]) => [`../${path}`, text]));
    const pages = readdirSync(join(fixture, docs), { recursive: true }).filter((path) => /\.(md|rst)$/.test(path));
    expect(pages.length).toBeGreaterThan(1);
    for (const page of pages) {
      const fromSource = await sectionsOf(page, sources[`${docs}/${page}`], { generator, files });
      const fromSite = await sectionsOf('page.html', built[join('.', builtPath(generator, page))]);
      expect(readable(fromSource), page).toEqual(readable(fromSite));
    }
  });
});
