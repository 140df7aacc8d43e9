export const MIB = 1024 * 1024;
export const DAY_MS = 24 * 60 * 60_000;

/** The limits that several parts share. `docs/limits.md` states them for users. */
export const LIMITS = {
  /** A watch, guide or config file. */
  userFileBytes: 2 * MIB,
  pageBytes: 8 * MIB,
  sourceFileBytes: 8 * MIB,
  /** How deep tables and lists may nest in JSON, YAML, TOML or INI. */
  dataDepth: 100,
  /** TOML has a lower limit, since its syntax tree takes up to 200 times the size of the text. */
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
