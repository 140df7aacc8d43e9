/** The version that a tag names: `1.2.3` for `v1.2.3` and for `pkg@1.2.3`. */
export function semverOf(tag: string): string {
  return /(?<![\d.])\d+\.\d+(\.\d+)?(-[\w.-]+)?(\+[\w.-]+)?$/.exec(tag)?.[0] ?? tag;
}

/** Fills in `{version}`, `{semver}` and `{server}`. Other braces belong to the text. */
export function fill(text: string, version: string, server = '{server}'): string {
  const values: Record<string, string> = { version, semver: semverOf(version), server };
  return text.replace(/\{(version|semver|server)\}/g, (_, name: string) => values[name] ?? '');
}
