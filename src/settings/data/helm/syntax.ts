import { LIMITS } from '../../../base/limits.js';

/** A word of a command: a literal, a function, a chain of fields, or a pipeline in brackets with fields after it. */
export type Word =
  | { kind: 'literal'; value: string; isText: boolean }
  | { kind: 'function'; name: string }
  | { kind: 'chain'; start: string | Pipeline; fields: string[] };

/** Commands, each of which gives its result to the next as the last argument. */
export type Pipeline = Word[][];

export interface Action {
  /** `if`, `with`, `range` or `define`. It is empty where the result is written out or assigned. */
  keyword: string;
  variables: string[];
  /** `=` and not `:=`, so the variable is one of an outer block. */
  isReassigned: boolean;
  pipeline: Pipeline;
  offset: number;
  body: Node[];
  otherwise: Node[];
}

/** Text, or an action. */
export type Node = string | Action;

const ACTION =
  /\{\{(?:- )?\s*\/\*[\s\S]*?\*\/\s*-?\}\}|\{\{-?((?:"(?:\\.|[^"\\\n])*"|`[^`]*`|[^"`{}]|[{}](?![{}]))*?)-?\}\}/g;
const TOKEN = /"(?:\\.|[^"\\])*"|`[^`]*`|\)[\w.]*|[(|]|[^\s()|"`]+/g;
const HEAD = /^(else\b ?)?(?:(if|with|range|define|block|end)\b)?\s*(?:(\$\w*(?:\s*,\s*\$\w*)?)\s*(:?)=)?/;

/** Reads a Go template. Broken text gives what could be made of it. */
export function parseTemplate(text: string): Node[] {
  const top: Node[] = [];
  /** `isChained` is for `else if`, which ends with the block that it continues. */
  const open: { action: Action; nodes: Node[]; isChained: boolean }[] = [];
  let end = 0;
  for (const { 0: whole, 1: written, index: offset } of text.matchAll(ACTION)) {
    (open.at(-1)?.nodes ?? top).push(text.slice(end, offset));
    end = offset + whole.length;
    if (written === undefined) continue;
    const source = written.trim().replace(/^else\s+/, 'else ');
    const [head = '', isElse, keyword = '', variables, colon] = HEAD.exec(source) ?? [];
    const block = open.at(-1);
    if (isElse && block) block.nodes = block.action.otherwise;
    if (keyword === 'end') while (open.pop()?.isChained);
    if (keyword === 'end' || (isElse && !keyword)) continue;
    const action: Action = {
      keyword: keyword === 'block' ? 'with' : keyword,
      variables: variables?.split(/\s*,\s*/) ?? [],
      isReassigned: colon === '',
      pipeline: pipelineOf((source.slice(head.length).match(TOKEN) ?? []).reverse(), 0).pipeline,
      offset,
      body: [],
      otherwise: [],
    };
    (open.at(-1)?.nodes ?? top).push(action);
    if (keyword && open.length < LIMITS.dataDepth)
      open.push({ action, nodes: action.body, isChained: Boolean(isElse) });
  }
  top.push(text.slice(end));
  return top;
}

/** Takes tokens from the end of the list, up to a closing bracket, and gives the fields after that too. */
function pipelineOf(tokens: string[], depth: number): { pipeline: Pipeline; fields: string[] } {
  const pipeline: Pipeline = [[]];
  for (let token = tokens.pop(); token !== undefined; token = tokens.pop()) {
    if (token.startsWith(')')) return { pipeline, fields: token.split('.').slice(1) };
    if (token === '|') pipeline.push([]);
    else if (token !== '(') pipeline.at(-1)?.push(wordOf(token));
    else if (depth < LIMITS.dataDepth) {
      const { pipeline: start, fields } = pipelineOf(tokens, depth + 1);
      pipeline.at(-1)?.push({ kind: 'chain', start, fields });
    }
  }
  return { pipeline, fields: [] };
}

function wordOf(token: string): Word {
  if (token.startsWith('`')) return { kind: 'literal', value: token.slice(1, -1), isText: true };
  const unescaped = (_all: string, letter: string): string => (letter === 'n' ? '\n' : letter);
  if (token.startsWith('"'))
    return { kind: 'literal', value: token.slice(1, -1).replace(/\\(.)/g, unescaped), isText: true };
  if (/^(-?\d|true$|false$)/.test(token)) return { kind: 'literal', value: token, isText: false };
  if (!/^[$.]/.test(token)) return { kind: 'function', name: token };
  const [start = '', ...fields] = token.split('.');
  return { kind: 'chain', start: start || '.', fields: fields.filter(Boolean) };
}
