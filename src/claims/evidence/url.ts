import { withoutCredentials } from '../../base/secrets.js';
import { filled } from '../../upstream/docs/address.js';
import { statusOf } from '../../upstream/docs/status.js';
import type { EvidenceOf } from '../../watch/evidence.js';
import type { EvidenceReader } from './reader.js';

export const urlReader: EvidenceReader<EvidenceOf<'url'>> = {
  basis: 'site',
  label: ({ url, status = 200 }) => `${withoutCredentials(url)}: status ${status}`,

  async read({ url: template, status: expected = 200, refutes }, { upstream, version }) {
    const status = await statusOf(template, version.name, expected, upstream.access);
    const url = withoutCredentials(filled(template, version.name));
    const quote = `HTTP ${status}`;
    if (status === expected) return { found: true, quote, url };
    if (refutes) return { found: false, reason: `it answers ${status}, not ${expected}`, url };
    return { found: true, quote: `${quote}, not ${expected}`, against: true, url };
  },
};
