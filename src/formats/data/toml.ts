import type { AST } from 'toml-eslint-parser';
import { inMiB, LIMITS } from '../../base/limits.js';
import { lineFinder } from '../lines.js';
import { assertShallow, BrokenData, brokenAt, type DataFormat, type DataPath, documentOf, TOO_DEEP } from './format.js';

type Holder = Record<string | number, unknown>;

export const toml: DataFormat = {
  name: 'TOML',
  paths: /\.toml$|(^|\/)(Cargo|poetry|uv)\.lock$/i,
  async parse(text) {
    if (text.length > LIMITS.tomlBytes) throw new BrokenData(`it is over the limit of ${inMiB(LIMITS.tomlBytes)}`);
    const { parseTOML, ParseError } = await import('toml-eslint-parser');
    let program: AST.TOMLProgram;
    try {
      program = parseTOML(text, { tomlVersion: '1.1' });
    } catch (error) {
      // The library has no limit of its own, and runs out of stack far past ours.
      if (error instanceof RangeError) throw new BrokenData(TOO_DEEP);
      throw error instanceof ParseError ? brokenAt(text, error.index, error.message.toLowerCase()) : error;
    }
    const data: Holder = Object.create(null);
    const offsets: [DataPath, number][] = [];

    const put = (path: DataPath, value: unknown, [offset]: AST.Range): void => {
      assertShallow(path.length, text, offset);
      let holder = data;
      for (const [depth, name] of path.entries()) {
        const next = path[depth + 1];
        if (holder[name] === undefined) offsets.push([path.slice(0, depth + 1), offset]);
        holder[name] ??= next === undefined ? value : typeof next === 'number' ? [] : Object.create(null);
        holder = holder[name] as Holder;
      }
    };
    const add = (node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode, path: DataPath): void => {
      if (node.type === 'TOMLKeyValue') {
        add(node.value, [...path, ...node.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value))]);
      } else if (node.type === 'TOMLValue') {
        put(path, scalarOf(node), node.range);
      } else if (node.type === 'TOMLArray') {
        put(path, [], node.range);
        for (const [index, item] of node.elements.entries()) add(item, [...path, index]);
      } else {
        const table = node.type === 'TOMLTable' ? node.resolvedKey : path;
        put(table, Object.create(null), node.range);
        for (const pair of node.body) add(pair, table);
      }
    };
    for (const node of program.body[0].body) add(node, []);
    return [documentOf(data, lineFinder(text), () => offsets)];
  },
};

function scalarOf(node: AST.TOMLValue): unknown {
  if ('datetime' in node) return node.datetime;
  return node.kind === 'integer' && !Number.isSafeInteger(node.value) ? String(node.bigint) : node.value;
}
