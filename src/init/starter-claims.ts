import { shownValue } from '../base/value.js';
import { foundAt } from '../claims/read-evidence.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { EvidenceOf } from '../watch/evidence.js';

/** A claim about a value in the project's manifest. */
export interface StarterClaim {
  id: string;
  says: string;
  value: string;
  evidence: EvidenceOf<'file'>;
}

const keys = (file: string, ...names: string[]): EvidenceOf<'file'>[] => names.map((key) => ({ file, key }));

/** What most projects state in a manifest, and their users mind when it changes. */
const CANDIDATES = [
  { id: 'node-version', says: 'It needs Node', places: keys('package.json', 'engines.node') },
  { id: 'python-version', says: 'It needs Python', places: keys('pyproject.toml', 'project.requires-python') },
  {
    id: 'rust-version',
    says: 'It needs Rust',
    places: keys('Cargo.toml', 'workspace.package.rust-version', 'package.rust-version'),
  },
  { id: 'go-version', says: 'It needs Go', places: [{ file: 'go.mod', match: String.raw`^go (\S+)` }] },
  {
    id: 'licence',
    says: 'Its licence is',
    places: [
      ...keys('package.json', 'license'),
      ...keys('Cargo.toml', 'workspace.package.license', 'package.license'),
      ...keys('pyproject.toml', 'project.license.text', 'project.license'),
    ],
  },
];

/** Claims that hold at the release, so that a new watch shows real readings and has examples to copy. */
export async function starterClaims(upstream: Upstream, version: Version): Promise<StarterClaim[]> {
  const tree = await upstream.repository.tree(version.commit);
  const claims: StarterClaim[] = [];
  for (const { id, says, places } of CANDIDATES) {
    for (const evidence of places.filter(({ file }) => tree.has(file))) {
      const seen = await foundAt(evidence, version, upstream);
      const value = seen?.value && shownValue(seen.value, seen.quote);
      if (!value || !/^[\w<>=^~][ -z|~]{0,79}$/.test(value)) continue;
      claims.push({ id, says: `${says} ${value}.`, value, evidence });
      break;
    }
  }
  return claims;
}
