import { clip } from '../../base/words.js';
import type { Notifier } from './chat.js';

const SECTION_CHARS = 3000;

/** Slack pings only through `<…>`, so these three characters are all that needs escaping. */
function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function plainSection(text: string): object {
  return { type: 'section', text: { type: 'plain_text', text: clip(escaped(text), SECTION_CHARS), emoji: false } };
}

export const slack: Notifier = {
  name: 'slack',
  variable: 'STILLTRUE_SLACK_WEBHOOK',
  payload: ({ title, lines, url }) => ({
    text: escaped(title),
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      plainSection(title),
      plainSection(lines.join('\n')),
      ...(url ? [{ type: 'section', text: { type: 'mrkdwn', text: `<${escaped(url)}|Read the report>` } }] : []),
    ],
  }),
};
