import { UsageError } from '../base/errors.js';

/** A line of a guide. */
export interface GuideLine {
  file: string;
  line: number;
}

/** Something that the writer must fix before the guide can be checked. */
export class GuideMistake extends UsageError {
  constructor({ file, line }: GuideLine, cause: string) {
    super(`${file}:${line}: ${cause}`);
  }
}

export function didYouMean(meant: string | undefined, otherwise: string): string {
  return meant === undefined ? otherwise : `did you mean ${meant}?`;
}
