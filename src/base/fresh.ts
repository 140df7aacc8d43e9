/**
 * A result as this release gives it. The fields that came after the first release are optional in the exported types,
 * so that a program can still build a result without them, or pass in one that it saved back then.
 */
export type Fresh<Result, Later extends keyof Result> = Result & Required<Pick<Result, Later>>;
