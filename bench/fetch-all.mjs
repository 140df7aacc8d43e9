import { get } from 'node:http';
import { buffer, text } from 'node:stream/consumers';

// The floor for a site comparison: fetches the URLs on standard input, six at a time, and does nothing with them.

const urls = (await text(process.stdin)).split('\n');

async function drain() {
  while (urls.length > 0) await buffer(await new Promise((resolve) => get(urls.pop(), resolve)));
}

await Promise.all(Array.from({ length: 6 }, drain));
