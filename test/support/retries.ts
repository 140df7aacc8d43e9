import { once } from '../../src/base/once.js';
import { tempFolder, writeFiles } from './folder.js';
import { TestProject } from './project.js';
import { TestUpstream } from './upstream.js';

export const code = (retries: number) => ({ 'src/config.rs': `const RETRIES: u32 = ${retries};\n` });

export const page = (retries: number, aside = 'Be patient.') =>
  `# Config\n\n## Retries\n\nA call is retried ${retries} times. ${aside}\n\n## Other\n\nMore text.\n`;

export const IN_DOCS = { page: 'config.md', section: 'retries', match: 'retried (\\d+) times' };
export const IN_SOURCE = { file: 'src/*.rs', symbol: 'RETRIES' };
export const RETRIES = { says: 'A call is retried twice.', value: 2, evidence: [IN_DOCS, IN_SOURCE] };

/** To be copied, and never changed. */
export const released = once(() => new TestUpstream(code(2)).tag('v1.0.0'));

/** An upstream at v1.0.0 whose source and published docs both say 2 retries, and a project that watches that claim. */
export function retriesStory(keys: object = {}) {
  const upstream = new TestUpstream(released());
  const site = tempFolder();
  /** Publishes a version's page, or with null takes the version off the site. */
  const publish = (version: string, text: string | null) =>
    writeFiles(site, text === null ? { [version]: null } : { [`${version}/config.md`]: text });
  publish('v1.0.0', page(2));
  publish('main', page(2));
  const project = new TestProject(upstream, {
    docs: { from: `${site}/{version}` },
    claims: { retries: RETRIES },
    ...keys,
  });
  return { upstream, site, publish, project };
}

/** The same, with the docs on a branch of their own. `publish` changes what the release's page says. */
export function pagesBranchStory() {
  const { upstream, project } = retriesStory({ docs: { from: 'git:pages:{version}' } });
  const publish = (retries: number) => {
    upstream.git('checkout', '-B', 'pages');
    upstream.commit({ 'v1.0.0/config.md': page(retries), 'main/config.md': page(2) });
    upstream.git('checkout', 'main');
  };
  publish(2);
  return { upstream, publish, project };
}
