import { merged, type Span } from '../formats/lines.js';
import type { Language } from './language.js';
import { type SyntaxNode, spanOf } from './syntax.js';

/** A declaration that makes another file part of this one, as Rust's `mod name;` does. */
export interface Inclusion {
  name: string;
  /** The modules around it in the same file, outermost first. */
  within: string[];
  path?: string;
  at: number;
  inTest: boolean;
}

/** Which parts of a file are not the code that ships. */
export interface Outline {
  comments: Span[];
  /** Tests that stand among the code. */
  tests: Span[];
  inclusions: Inclusion[];
}

/** What one parse of a file tells, as plain JSON. */
export interface Parsed {
  comments: Span[];
  /** What the parser did not understand. */
  errors: Span[];
}

export function parsedOf({ comments = ['comment'], isComment }: Language, root: SyntaxNode): Parsed {
  // A walk over a tree takes a sixth of the time of parsing it, so one walk finds both.
  const found = root.ofKind('ERROR', ...comments);
  const isError = (node: SyntaxNode): boolean => node.kind() === 'ERROR';
  return {
    comments: merged(found.filter((node) => !isError(node) && (isComment?.(node) ?? true)).map(spanOf)),
    errors: merged(found.filter(isError).map(spanOf)),
  };
}
