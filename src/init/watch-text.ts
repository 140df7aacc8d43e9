import { isMap, isSeq, parseDocument, stringify } from 'yaml';
import { EVENT_KINDS } from '../watch/event-kinds.js';
import type { Evidence } from '../watch/evidence.js';

export interface NewClaim {
  id: string;
  says: string;
  value?: string;
  evidence: Evidence;
}

/** What a new watch says. Its paths are relative to the watch file. */
export interface NewWatch {
  repo: string;
  /** False where `repo` is only a name. */
  onGitHub: boolean;
  git?: string;
  release: string;
  branch: string;
  docs?: string;
  settings?: 'auto';
  issues?: string;
  track: number[];
  guides: string[];
  claims: NewClaim[];
}

function yaml(data: unknown): string {
  return stringify(data, { collectionStyle: 'flow', lineWidth: 0, blockQuote: false }).trim();
}

export function watchText(watch: NewWatch): string {
  const { repo, onGitHub, git, release, branch, docs, settings, issues, track, guides, claims } = watch;
  const written = claims.map(
    ({ id, says, value, evidence }) =>
      `  ${yaml(id)}:\n    says: ${yaml(says)}\n${value === undefined ? '' : `    value: ${yaml(value)}\n`}    evidence:\n      - ${yaml(evidence)}\n`,
  );
  return `# A stilltrue watch. Run "stilltrue check" after each edit. Paths are relative to this file.
repo: ${yaml(repo)}${onGitHub ? '' : ' # only a name; if it is on GitHub, put its OWNER/NAME here to get links'}
${git ? `git: ${yaml(git)}` : '# git: ../clone'} # a clone URL or a local repository, which is only ever read
release: ${yaml(release)} # the tag that you run
branch: ${yaml(branch)}

# Where the docs are: a URL, a folder or git:REF:FOLDER, with {version} where the version goes.
${docs ? `docs:\n  from: ${yaml(docs)}` : '# docs:\n#   from: https://docs.example.com/{version}/'}

# Where the settings are declared, for upgrade and audit. "stilltrue settings" lists them.
${settings ? `settings: ${settings}` : '# settings: { source: { files: src/config.ts } }'}

# Where issues and PRs are read: github, none, or a JSON file as gh writes it.
${issues ? `issues: ${yaml(issues)}` : '# issues: github'}

# What opens an issue or a chat message. Add release to hear of each one, even if it changes nothing that you watch.
notify: [${EVENT_KINDS.filter((kind) => kind !== 'release').join(', ')}]

# Issues and PRs to follow until their fix is in a release.
track:
${track.map((number) => `  - ${number}\n`).join('')}  # - { number: 123, fixedBy: 456 }

# Your guides. Each check tells the lines that the latest release makes stale. A paragraph can also rest on a claim:
# <!-- rests-on: ${claims[0] ? `${claims[0].id} = holds` : 'retries-default = 2'}; #${track[0] ?? 123} = released -->
${guides.length > 0 ? `guides: ${yaml(guides)}` : '# guides: [../guides/*.md]'}

# What you rely on, each with the places that should bear it out.
claims:
${written.join('')}  # retries-default:
  #   says: A failed call is retried twice by default.
  #   value: 2
  #   evidence:
  #     - { page: config.md, row: retries, column: Default }
  #     - { file: src/config.ts, symbol: DEFAULT_RETRIES }
  #     - { setting: net.retries }
`;
}

/** The text of a watch with more guides, tracked items and claims. Its comments and all else stay. */
export function withMore(
  text: string,
  { guides, track, claims }: Pick<NewWatch, 'guides' | 'track' | 'claims'>,
): string {
  const document = parseDocument(text, { schema: 'failsafe' });
  for (const [key, more] of [
    ['guides', guides],
    ['track', track.map(String)],
  ] as const) {
    if (more.length === 0) continue;
    const list = document.get(key);
    if (isSeq(list)) list.items.push(...more.map((each) => document.createNode(each)));
    else document.set(key, document.createNode([...(list ? [list] : []), ...more]));
  }
  if (claims.length > 0 && !isMap(document.get('claims'))) document.set('claims', document.createNode({}));
  for (const { id, evidence, ...rest } of claims) {
    const written = document.createNode({ ...rest, evidence: [document.createNode(evidence, { flow: true })] });
    document.setIn(['claims', id], written);
  }
  const written = document.toString({ lineWidth: 0 });
  return text.includes('\r\n') ? written.replace(/\r?\n/g, '\r\n') : written;
}
