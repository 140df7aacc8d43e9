import { lineFinder, quoteAt } from '../../formats/lines.js';
import type { Citation } from '../../settings/setting.js';
import type { Audited } from '../audited.js';

export interface Runtime {
  name: string;
  /** An expression for the ways in which docs write its name. */
  spelled: string;
  /** How many parts of a version tell its releases apart. */
  parts: number;
  /** For each manifest, the expression whose group is the lowest version that it allows. */
  manifests: Record<string, RegExp>;
}

export const RUNTIMES: Runtime[] = [
  { name: 'Go', spelled: 'Go(?:lang)?|golang|go(?= v?1\\.)', parts: 2, manifests: { 'go.mod': /^go (\d+\.\d+)/m } },
  {
    name: 'Rust',
    spelled: '[Rr]ustc?|MSRV',
    parts: 2,
    manifests: { 'Cargo.toml': /^rust-version *= *["'](\d+\.\d+)/m },
  },
  {
    name: 'Python',
    spelled: 'C?[Pp]ython',
    parts: 2,
    manifests: {
      'pyproject.toml': /^(?:requires-)?python *= *["'](?:[^"']*, *)?(?:>=|\^|~=?) *(\d+\.\d+)/m,
      'setup.cfg': /^python_requires *= *>= *(\d+\.\d+)/m,
      'setup.py': /\bpython_requires *= *["']>= *(\d+\.\d+)/,
    },
  },
  {
    name: 'Node.js',
    spelled: '[Nn]ode(?:\\.?[Jj][Ss])?',
    parts: 1,
    manifests: { 'package.json': /"engines": *\{[^}]*"node": *"(?:>=|\^|~)? *v?(\d+(?:\.\d+)?)/ },
  },
  {
    name: 'PHP',
    spelled: 'PHP',
    parts: 2,
    manifests: { 'composer.json': /"require": *\{[^}]*"php": *"(?:>=|\^|~) *(\d+\.\d+)/ },
  },
];

/** The lowest version that a manifest allows, and where it says so. */
export type Requirement = Citation & { version: string; pattern: RegExp };

export async function requirementOf({ manifests }: Runtime, audited: Audited): Promise<Requirement | undefined> {
  const tree = await audited.upstream.repository.tree(audited.version.commit);
  for (const [path, pattern] of Object.entries(manifests)) {
    const [{ text = '' } = {}] = tree.has(path) ? await audited.textsOf(path) : [];
    const match = pattern.exec(text);
    if (!match?.[1]) continue;
    const end = match.index + match[0].length;
    return { version: match[1], path, line: lineFinder(text)(end), quote: quoteAt(text, [end - 1, end]), pattern };
  }
  return undefined;
}
