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
