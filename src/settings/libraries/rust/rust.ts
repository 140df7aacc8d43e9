import { posix } from 'node:path';
import { crateOf } from '../../../code/languages/rust/crates.js';
import { rust } from '../../../code/languages/rust/rust.js';
import type { Texts } from '../../../code/program.js';
import { NIL } from '../../../code/values.js';
import type { CodeReader, Library } from '../../shapes/library.js';
import { clapBuilder, clapDerive } from './clap.js';
import { macroRows } from './macro-rows.js';
import { programsOf } from './names.js';
import { serde } from './serde.js';

const environment: Library = {
  name: 'rust-environment',
  signs: /\benv::var(_os)?\(/,
  isOpen: true,
  rows: [{ declares: 'variable', call: /^var(_os)?$/, path: /(^|\.)env\.var(_os)?$/, takes: ['name'], reads: NIL }],
};

export const rustReader: CodeReader = {
  language: rust,
  libraries: [clapDerive, clapBuilder, serde, macroRows, environment],
  shipped: withoutTestModules,
  packages: { of: crateOf, namedIn: (text) => text.replace(/\/\/.*/g, '').match(/\b\w+(?=::)/g) ?? [] },
  follows: (code, areKnown) => code.length < (areKnown ? 6000 : 300),
  programs(flags) {
    const programOf = programsOf(flags.map(({ site }) => crateOf(site.declaration.file.path)));
    return ({ site }) => programOf(crateOf(site.declaration.file.path));
  },
};

/** A file is a test where the one above it says `#[cfg(test)] mod name;`. */
function withoutTestModules(texts: [string, string][]): Texts {
  const modules = texts.flatMap(([path, text]) => {
    const folder = /(^|\/)(mod|lib|main)\.rs$/.test(path) ? posix.dirname(path) : path.slice(0, -'.rs'.length);
    const declared = text.matchAll(/^#\[cfg\((?:all\()?test\b.*\]\s*(?:#\[.*\]\s*)*(?:pub\S* )?mod (\w+);/gm);
    return Array.from(declared, ([, name = '']) => posix.join(folder, name));
  });
  return texts.filter(
    ([path, text]) =>
      !text.includes('#![cfg(test)]') && !modules.some((each) => path === `${each}.rs` || path.startsWith(`${each}/`)),
  );
}
