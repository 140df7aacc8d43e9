import type { Arm } from '../../../formats/code/languages/go/syntax.js';
import type { Run } from './machine/run.js';
import type { Scope } from './machine/scope.js';
import type { Value } from './machine/values.js';
import type { Call } from './option.js';
import type { Program } from './program.js';
import type { File, Unit } from './unit.js';

/** What a family of packages means for settings. Each method notes what it sees in `run.seen`. */
export interface Library {
  /** The declarations that may use it, picked by their text. */
  units?(files: File[], program: Program): Unit[];
  /** Gives the result of a call that it knows. */
  call?(call: Call, run: Run): Value | undefined;
  /** Sees each struct or map that is written out. */
  composite?(value: Value, run: Run): void;
  /** Sees each `if` and `switch`. */
  choice?(arms: Arm[], scope: Scope, run: Run): void;
}
