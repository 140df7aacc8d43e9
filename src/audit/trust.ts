/** Mistakes come singly, but a generator or library that is not understood makes whole groups fail. */
export const MANY = 4;

/** Whether so many things of one form fail that the fault more likely lies in how they are read. */
export function doManyFail(failing: number, all: number): boolean {
  return failing >= MANY && failing > all / 4;
}

/** Whether enough of a page's statements agree with one file to show that the page is about that file. */
export function isTrusted(agreeing: number, differing: number): boolean {
  return agreeing >= 3 && agreeing >= differing * 3;
}
