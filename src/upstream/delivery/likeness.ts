import { once } from '../../base/once.js';
import type { Patch } from './patch.js';
import { added, lengthOf, type Share, shareOf, type Tally } from './tally.js';

/** The shares of a fix that another change must match. The more its message says, the less is needed. */
export const A_TRACE = 0.1;
export const HALF = 0.5;
export const NEARLY_ALL = 0.8;

/** How many characters a fix needs before a match means something: at the same place, and anywhere in its files. */
export const MEANINGFUL = 20;
const UNMISTAKABLE = 200;

type Direction = 1 | -1;

/** The `core` files of a fix, made ready once for all the changes that it is compared with. */
export class FixLines {
  readonly tally: Tally;
  readonly length: number;
  readonly lines: Share;
  readonly newLines = once(() => shareOf(added(this.tally)));
  readonly phrases = once(() => shareOf(this.patch.phrases(this.core)));
  readonly newPhrases = once(() => shareOf(added(this.patch.phrases(this.core))));

  constructor(
    readonly patch: Patch,
    readonly core: string[],
  ) {
    this.tally = patch.lines(core);
    this.length = lengthOf(this.tally);
    this.lines = shareOf(this.tally);
  }
}

/** How much of a fix another change repeats (direction 1) or undoes (-1), each as a share of the fix. */
export class Likeness {
  readonly #inPlace: Tally;
  #phrases?: number;

  constructor(
    private readonly fix: FixLines,
    private readonly other: Patch,
  ) {
    this.#inPlace = other.lines(fix.core);
  }

  get touched(): 'all' | 'some' | 'none' {
    const touched = this.fix.core.filter((path) => this.other.has(path));
    return touched.length === 0 ? 'none' : touched.length === this.fix.core.length ? 'all' : 'some';
  }

  get addsLines(): boolean {
    return added(this.fix.tally).size > 0;
  }

  /** One line is set the same way again and again, for any number of reasons. */
  get isOneLine(): boolean {
    return this.fix.tally.size <= 2 && added(this.fix.tally).size <= 1;
  }

  get isUnmistakable(): boolean {
    return this.fix.length >= UNMISTAKABLE;
  }

  lines(direction: Direction): number {
    return this.fix.lines(this.#inPlace, direction);
  }

  /** Files move, so this looks in the whole change. There, a line that only moved cancels out. */
  linesAnywhere(direction: Direction): number {
    return this.fix.lines(this.other.allLines(), direction);
  }

  /** The share of the fix's new lines that the other change adds to these files. */
  newLines(paths = this.fix.core): number {
    return this.fix.newLines()(this.other.lines(paths), 1);
  }

  phrases(): number {
    this.#phrases ??= this.fix.phrases()(this.other.phrases(this.fix.core), 1);
    return this.#phrases;
  }

  newPhrases(): number {
    return this.fix.newPhrases()(this.other.allPhrases(), 1);
  }

  /** Nearly all of the lines at the same place, among any number of others. */
  inBulk(direction: Direction): boolean {
    return this.lines(direction) >= NEARLY_ALL && this.#samePlace();
  }

  /** All of the lines at the same place, and nothing else in these files. */
  exactly(direction: Direction, paths = this.fix.core): boolean {
    if (this.lines(direction) < NEARLY_ALL) return false;
    const [own, other] = [this.fix.patch.lines(paths), this.other.lines(paths)];
    return shareOf(own)(other, direction) === 1 && shareOf(other)(own, direction) === 1 && this.#samePlace(paths);
  }

  /** Whether the content alone shows that the fix is part of the other change, however it was formatted there. */
  holdsAll(): boolean {
    if (this.fix.length < MEANINGFUL) return false;
    if (this.isUnmistakable) return this.lines(1) >= NEARLY_ALL || this.phrases() >= NEARLY_ALL;
    // Most of a small change may be all but the one word that it is about.
    return (this.lines(1) >= NEARLY_ALL || this.phrases() === 1) && this.#samePlace();
  }

  resembles(): boolean {
    return this.inBulk(1) || (this.phrases() > HALF && (this.isUnmistakable || this.#samePlace()));
  }

  #samePlace(paths = this.fix.core): boolean {
    return this.fix.patch.samePlace(this.other, paths);
  }
}
