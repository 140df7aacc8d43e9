import { posix } from 'node:path';
import { append } from '../../../base/lists.js';
import { once, remembered } from '../../../base/once.js';
import { matchFrom } from '../../../formats/lines.js';
import type { File, Piece } from '../../declaration.js';
import type { Modules } from '../../language.js';
import type { Program } from '../../program.js';

const TOKENS =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|[(){}\n;]|\b(?:func|type|var|const|import)\b/g;
const NAMES = /[ \t]*([\p{L}_][\p{L}\w]*(?:, *[\p{L}_][\p{L}\w]*)*)/uy;
const RECEIVER = /\s*\((?:[^()[]*[ *])?([\p{L}\w]+)(?:\[[^\]]*\])?\)/uy;
const GROUP = /\s*\(/y;
const KEYWORDS: Record<string, Piece['keyword']> = {
  func: 'function',
  type: 'type',
  var: 'variable',
  import: 'import',
};

/** Splits a file by its brackets alone. A piece is one declaration, or a group of them. */
export function piecesOf(text: string): Piece[] {
  const found: Piece[] = [];
  const namesAt = (offset: number): string[] => matchFrom(NAMES, text, offset)?.[1]?.split(/, */) ?? [];
  let [depth, statementStart, isGroup] = [0, 0, false];
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    const end = index + token.length;
    if (token === '(' || token === '{') depth++;
    else if (token === ')' || token === '}') depth--;
    else if (token === '\n' || token === ';' || token[0] === '/') statementStart = end;
    else if (depth === 0 && /^\w/.test(token) && text.slice(statementStart, index).trim() === '') {
      const receiver = token === 'func' ? matchFrom(RECEIVER, text, end) : null;
      const names = receiver ? [`${receiver[1]}.${namesAt(end + receiver[0].length)}`] : namesAt(end);
      found.push({ keyword: KEYWORDS[token], names, start: index });
      isGroup = /^[tvc]/.test(token) && matchFrom(GROUP, text, end) !== null;
    }
    if (isGroup && depth === 1 && '(\n;'.includes(token)) found.at(-1)?.names?.push(...namesAt(end));
  }
  return found;
}

/** What an outside package is nearly always called: `gopkg.in/yaml.v3` and `github.com/a/go-yaml/v2` are `yaml`. */
export function usualName(importPath: string): string {
  return posix.basename(importPath.replace(/[./]v\d+$/, '')).replace(/^go-|[.-]go$/, '');
}

/** What a file imports. `alias` is there only where one is written. */
export function importsOf({ declarations }: File): { path: string; alias?: string }[] {
  return declarations
    .flatMap(({ keyword, text }) => (keyword === 'import' ? text.slice(6).replace(/\/\/.*|\/\*[\s\S]*?\*\//g, '') : []))
    .flatMap((code) =>
      Array.from(code.matchAll(/(?:([\w.]+)[ \t]+)?"([^"\n]+)"/g), ([, alias, path = '']) => ({ path, alias })),
    );
}

/** The name of each module of a repository, with its folder. The longest names come first. */
export function modulesOf(program: Program): [name: string, folder: string][] {
  return program
    .withStem('go')
    .flatMap((file): [string, string][] => {
      const name = file.path.endsWith('.mod') && /^module\s+"?([^\s"]+)/m.exec(file.text)?.[1];
      return name ? [[name, file.folder]] : [];
    })
    .sort(([a], [b]) => b.length - a.length);
}

/** A folder is a package. */
export function modules(program: Program): Modules {
  const declared = once(() => modulesOf(program));
  const packageOf = once((importPath: string): File[] => {
    const parts = importPath.split('/');
    // Without a go.mod, some end of the path is the folder.
    const guesses = declared().length > 0 ? [] : parts.slice(1).map((_, index) => parts.slice(index + 1).join('/'));
    const inModules = declared()
      .filter(([name]) => `${importPath}/`.startsWith(`${name}/`))
      .map(([name, folder]) => posix.join(folder, importPath.slice(name.length + 1)));
    return [...inModules, ...guesses].map((folder) => program.inFolder(folder)).find(({ length }) => length > 0) ?? [];
  });
  const nameOf = once((importPath: string): string | undefined => {
    const [file] = packageOf(importPath);
    return (file && /^\s*package\s+(\w+)/m.exec(file.text)?.[1]) ?? usualName(importPath);
  });
  const importers = once((): Map<string | undefined, string[]> => {
    const found = new Map<string | undefined, string[]>();
    for (const file of program.files) {
      for (const { path } of importsOf(file)) append(found, packageOf(path)[0]?.folder, file.folder);
    }
    return found;
  });
  const seeing = once((folder: string): File[] =>
    [...new Set([folder, ...(importers().get(folder) ?? [])])].flatMap((each) => program.inFolder(each)),
  );
  const byName = new Map<File, Map<string | undefined, string>>();
  const importedBy = (file: File) => new Map(importsOf(file).map(({ path, alias }) => [alias ?? nameOf(path), path]));
  return {
    filesOf: (from, _, importer) => (from ? packageOf(from) : program.inFolder(importer.folder)),
    imported: (file, name) => remembered(byName, file, () => importedBy(file)).get(name),
    seeing: ({ folder }) => seeing(folder),
  };
}
