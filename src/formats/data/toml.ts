import type { AST } from 'toml-eslint-parser';
import { inMiB, LIMITS } from '../../base/limits.js';
import {
  BrokenData,
  brokenAt,
  type DataFormat,
  type DataPath,
  type NestedEntry,
  nestedDocument,
  TOO_DEEP,
} from './format.js';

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
    return [nestedDocument(text, entriesOf(program.body[0].body, []))];
  },
};

function* entriesOf(
  nodes: (AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode)[],
  around: DataPath,
): Generator<NestedEntry> {
  for (const [index, node] of nodes.entries()) {
    const keys = node.type === 'TOMLKeyValue' && node.key.keys.map((key) => ('name' in key ? key.name : key.value));
    const path = node.type === 'TOMLTable' ? node.resolvedKey : [...around, ...(keys || [index])];
    const value = node.type === 'TOMLKeyValue' ? node.value : node;
    yield [path, value.type === 'TOMLValue' ? scalarOf(value) : value.type === 'TOMLArray' ? [] : {}, value.range[0]];
    if (value.type !== 'TOMLValue') yield* entriesOf(value.type === 'TOMLArray' ? value.elements : value.body, path);
  }
}

function scalarOf(node: AST.TOMLValue): unknown {
  if ('datetime' in node) return node.datetime;
  return node.kind === 'integer' && !Number.isSafeInteger(node.value) ? String(node.bigint) : node.value;
}
