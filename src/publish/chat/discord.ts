import { clip } from '../../base/words.js';
import type { Notifier } from './chat.js';

const CONTENT_CHARS = 2000;
const SUPPRESS_EMBEDS = 4;

function escaped(text: string): string {
  return text.replace(/[\\`*_~|[\]<>]|^[#-]/g, '\\$&').replace(/@|:(?=\/\/)/g, '$&\u2060');
}

export const discord: Notifier = {
  name: 'discord',
  variable: 'STILLTRUE_DISCORD_WEBHOOK',
  // Without it, Discord answers with success before it has stored the message.
  query: { wait: 'true' },
  userAgent: (url, version) => `DiscordBot (${url}, ${version})`,
  payload({ title, lines, url }) {
    const ending = url ? `\n${url}` : '';
    const text = [`**${escaped(title)}**`, ...lines.map(escaped)].join('\n');
    return {
      content: `${clip(text, CONTENT_CHARS - ending.length)}${ending}`,
      allowed_mentions: { parse: [] },
      flags: SUPPRESS_EMBEDS,
    };
  },
};
