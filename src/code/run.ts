import { remembered } from '../base/once.js';
import type { Evaluator } from './evaluator/evaluator.js';
import type { Scope } from './scope.js';
import type { Arm, Field, Func, Term } from './terms.js';
import { agreed, type Call, copyOf, type Finding, type FunctionValue, type Value } from './values.js';

/** Watches a walk through code. That is how a library's calls become findings. */
export interface Observer {
  /** Gives the result of a call that it knows. */
  call?(call: Call, run: Run): Value | undefined;
  /** Sees each term with its value. */
  term?(term: Term, value: Value, scope: Scope, run: Run): void;
  /** Sees each `if` and `switch`. */
  choice?(arms: Arm[], scope: Scope, run: Run): void;
  /** Sees each assignment to a member. */
  store?(target: Term, owner: Value, before: Value, value: Value, scope: Scope, run: Run): void;
  /** Sees each function or field that has marks, with their values. */
  marked?(marked: FunctionValue | Field, marks: Value[], scope: Scope, run: Run): void;
}

/** One call of a function. */
interface Frame {
  func?: Func;
  /** What it may return. */
  results: Value[];
  /** Whether its settings are wanted, from every branch. Otherwise only its result is. */
  explores: boolean;
  loops: number;
}

/** What `if x == 0 { x = … }` gives a field. */
export interface Fallback {
  origin: Field[];
  value: Value;
}

export type Write = [holder: Map<string, Value>, name: string, value: Value | undefined];

/** A run that goes on longer is deep in the program's own work. It then follows no more calls or loops. */
const MAX_STEPS = 200_000;
const MAX_DEPTH = 10;

/** The state of one walk through a declaration, as the program would go with no flag, variable or file given. */
export class Run {
  readonly findings: Finding[] = [];
  readonly fallbacks: Fallback[] = [];
  /** The functions that were followed from here, for what they declare. */
  readonly followed = new Set<Func>();
  /** The variables that would be assigned what was read from a setting, if that were set. */
  readonly overrides: Write[] = [];
  /** The settings that a condition has asked about. */
  readonly tested: (string | undefined)[] = [];
  readonly #globals = new Map<Value, Value>();
  readonly #frames: Frame[];
  readonly #writes: Write[] = [];
  readsTests = false;
  steps = 0;
  /** How many branches around this place are known not to be taken. */
  dead = 0;
  /** How many conditions around this place may depend on other settings. */
  doubts = 0;

  /** `enters` picks, by their code, the functions and members to go through of those that are only declared on the way. */
  constructor(
    readonly evaluator: Evaluator,
    explores = false,
    readonly observers: Observer[] = evaluator.options.observers ?? [],
    readonly enters: (func: Term, scope: Scope) => boolean = () => true,
  ) {
    this.#frames = [{ results: [], explores, loops: 0 }];
  }

  get frame(): Frame {
    return this.#frames.at(-1) as Frame;
  }

  /** What a function declares is noted in a run of its own, and not again by those that only want its result. */
  note<Given extends Finding>(finding: Given): Given {
    if (this.frame.explores) this.findings.push(finding);
    return finding;
  }

  get isSpent(): boolean {
    return this.steps > MAX_STEPS;
  }

  mayEnter(func: Func): boolean {
    return !this.isSpent && this.#frames.length < MAX_DEPTH && !this.#frames.some((frame) => frame.func === func);
  }

  enter(func: Func, explores: boolean, work: () => void): Value[] {
    const frame: Frame = { func, results: [], explores, loops: 0 };
    const { dead } = this;
    this.dead = 0;
    this.#frames.push(frame);
    work();
    this.#frames.pop();
    this.dead = dead;
    return frame.results;
  }

  /** This run's own copy of a variable at the top of a file. */
  own(global: Value): Value {
    return global.kind === 'record' ? remembered(this.#globals, global, () => copyOf(global)) : global;
  }

  /** `before` is what the name stands for until now, where the holder does not list it. */
  write(holder: Map<string, Value>, name: string, value: Value, before = holder.get(name)): void {
    this.#writes.push([holder, name, before]);
    holder.set(name, value);
  }

  /** Goes through code that may or may not run. Whatever it changes is unknown afterwards. */
  possibly(work: () => void): void {
    for (const [holder, name, value] of this.#undoing(work)) {
      const before = holder.get(name);
      if (value && value !== before) this.write(holder, name, before ? agreed([before, value]) : value);
    }
  }

  /** Goes through code that does not run, only to see what it declares. */
  aside(work: () => void): void {
    if (!this.frame.explores) return;
    const [returned, declared] = [this.frame.results.length, this.findings.length];
    this.dead++;
    // A name that only this code assigns is used only where it has run.
    for (const [holder, name, value] of this.#undoing(work))
      if (value && !holder.has(name)) this.write(holder, name, value);
    this.dead--;
    this.frame.results.length = returned;
    for (const finding of this.findings.slice(declared)) finding.isAside = true;
  }

  /** Does the work, takes back all that it wrote, and gives those writes with their last values. */
  #undoing(work: () => void): Write[] {
    const start = this.#writes.length;
    work();
    const writes = this.#writes.splice(start);
    const written = writes.map(([holder, name]): Write => [holder, name, holder.get(name)]);
    for (const [holder, name, before] of writes.reverse()) {
      if (before) holder.set(name, before);
      else holder.delete(name);
    }
    return written;
  }
}
