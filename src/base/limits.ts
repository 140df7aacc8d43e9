const MIB = 1024 * 1024;

/** The limits that several parts share. `docs/limits.md` states them for users. */
export const LIMITS = {
  /** A watch, guide or config file. */
  userFileBytes: 2 * MIB,
  pageBytes: 8 * MIB,
  sourceFileBytes: 8 * MIB,
  /** Tables and lists within one another, in JSON, YAML, TOML or INI. */
  dataDepth: 100,
  /** Its syntax tree takes up to 200 times the size of the text. */
  tomlBytes: 4 * MIB,
  claims: 2000,
  evidencePerClaim: 50,
  tracked: 2000,
  regexMs: 2000,
  quoteChars: 300,
} as const;

export function inMiB(bytes: number): string {
  return `${Math.round((bytes / MIB) * 10) / 10} MiB`;
}
