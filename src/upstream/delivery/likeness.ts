import type { Patch } from './patch.js';
import { added, lengthOf, share, type Tally } from './tally.js';

/** The shares of a fix that another change must match. The more its message says, the less is needed. */
export const A_TRACE = 0.1;
export const HALF = 0.5;
export const NEARLY_ALL = 0.8;

/** How many characters a fix needs before a match means something: at the same place, and anywhere in its files. */
export const MEANINGFUL = 20;
const UNMISTAKABLE = 200;

type Direction = 1 | -1;

/** How much of a fix another change repeats (direction 1) or undoes (-1), each as a share of the fix's `core` files. */
export class Likeness {
  readonly #own: Tally;

  constructor(
    private readonly core: string[],
    private readonly fix: Patch,
    private readonly other: Patch,
  ) {
    this.#own = fix.lines(core);
  }

  get touched(): 'all' | 'some' | 'none' {
    const touched = this.core.filter((path) => this.other.has(path));
    return touched.length === 0 ? 'none' : touched.length === this.core.length ? 'all' : 'some';
  }

  get addsLines(): boolean {
    return added(this.#own).size > 0;
  }

  /** One line is set the same way again and again, for any number of reasons. */
  get isOneLine(): boolean {
    return this.#own.size <= 2 && added(this.#own).size <= 1;
  }

  get isUnmistakable(): boolean {
    return lengthOf(this.#own) >= UNMISTAKABLE;
  }

  lines(direction: Direction): number {
    return share(this.#own, this.other.lines(this.core), direction);
  }

  /** Files move, so this looks in the whole change. There, a line that only moved cancels out. */
  linesAnywhere(direction: Direction): number {
    return share(this.#own, this.other.allLines(), direction);
  }

  /** The share of the fix's new lines that the other change adds to these files. */
  newLines(paths = this.core): number {
    return share(added(this.#own), this.other.lines(paths), 1);
  }

  phrases(): number {
    return share(this.fix.phrases(this.core), this.other.phrases(this.core), 1);
  }

  newPhrases(): number {
    return share(added(this.fix.phrases(this.core)), this.other.allPhrases(), 1);
  }

  /** Nearly all of the lines at the same place, among any number of others. */
  inBulk(direction: Direction): boolean {
    return this.lines(direction) >= NEARLY_ALL && this.#samePlace();
  }

  /** All of the lines at the same place, and nothing else in these files. */
  exactly(direction: Direction, paths = this.core): boolean {
    const [own, other] = [this.fix.lines(paths), this.other.lines(paths)];
    return share(own, other, direction) === 1 && share(other, own, direction) === 1 && this.#samePlace(paths);
  }

  /** Whether the content alone shows that the fix is part of the other change, however it was formatted there. */
  holdsAll(): boolean {
    if (lengthOf(this.#own) < MEANINGFUL) return false;
    if (this.isUnmistakable) return this.lines(1) >= NEARLY_ALL || this.phrases() >= NEARLY_ALL;
    // Most of a small change may be all but the one word that it is about.
    return (this.lines(1) >= NEARLY_ALL || this.phrases() === 1) && this.#samePlace();
  }

  resembles(): boolean {
    return this.inBulk(1) || (this.phrases() > HALF && (this.isUnmistakable || this.#samePlace()));
  }

  #samePlace(paths = this.core): boolean {
    return this.fix.samePlace(this.other, paths);
  }
}
