import { squeezed } from './tally.js';

const LINE_FEED = 10;

/** Those of the squeezed `lines` that a file has. A change is small and its files are large, so few lines are decoded. */
export function linesFoundIn(content: Buffer, lines: Set<string>): Set<string> {
  const hashes = new Set([...lines].map((line) => Buffer.from(line)).map((bytes) => hashOf(bytes, 0, bytes.length)));
  const found = new Set<string>();
  for (let start = 0, end = 0; start < content.length; start = end + 1) {
    end = content.indexOf(LINE_FEED, start);
    if (end < 0) end = content.length;
    if (!hashes.has(hashOf(content, start, end))) continue;
    const line = squeezed(content.toString('utf8', start, end));
    if (lines.has(line)) found.add(line);
  }
  return found;
}

/** Only visible ASCII counts, which squeezing leaves as it is. */
function hashOf(bytes: Buffer, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) {
    const byte = bytes[at] as number;
    if (byte > 32 && byte < 127) hash = (hash * 31 + byte) & 0xffffff;
  }
  return hash;
}
