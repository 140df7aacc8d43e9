import { packed, type Raw, readHtml, type Selectors } from '../../formats/markup/content.js';
import type { Task } from '../source/task.js';

export const HTML_PAGE: Task<Raw & { selectors: Selectors }, Buffer> = {
  name: 'html-page',
  isPage: true,
  // A buffer reaches another thread as a plain array of bytes.
  run: async ({ selectors, bytes, ...raw }) =>
    packed({
      content: await readHtml({ ...raw, bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) }, selectors),
    }),
};
