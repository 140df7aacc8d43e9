/** The program of one version, before anything of it is fetched or started. */
export interface Program {
  /** Changes when the program does. */
  identity: string;
  /** Puts the program into the working folder. Throws `Unreadable` when it cannot be had or is refused. */
  install(folder: string): Promise<Installed>;
}

export interface Installed {
  /** As `ALGORITHM:HEX`. */
  digest: string;
  /** Folders to search for commands before the user's own. */
  path: string[];
}

/** The version that a tag names: `1.2.3` for `v1.2.3` and for `pkg@1.2.3`. */
export function semverOf(tag: string): string {
  return /(?<![\d.])\d+\.\d+(\.\d+)?(-[\w.-]+)?(\+[\w.-]+)?$/.exec(tag)?.[0] ?? tag;
}

/** Fills in `{version}`, `{semver}` and `{server}`. Other braces belong to the text. */
export function fill(text: string, version: string, server = '{server}'): string {
  const values: Record<string, string> = { version, semver: semverOf(version), server };
  return text.replace(/\{(version|semver|server)\}/g, (_, name: string) => values[name] ?? '');
}
