import { Unreadable } from '../../../src/base/errors.js';
import { fileReader } from '../../../src/claims/evidence/file.js';
import type { Files } from '../../support/folder.js';
import { TestUpstream } from '../../support/upstream.js';

/** Commits the files. The function that it gives says in a few words what a piece of evidence reads there. */
export async function reading(files: Files) {
  const origin = new TestUpstream(files);
  const context = {
    upstream: await origin.open(),
    version: origin.main(),
  };
  return async ({ symbol, ...rest }: Record<string, unknown>) => {
    try {
      const evidence = { file: '**', ...rest, ...(symbol ? { symbol: [symbol].flat() } : {}) };
      const seen = await fileReader.read(evidence as never, context);
      if (!seen.found) return 'missing';
      return seen.value ?? `at ${seen.url?.split(`${context.version.commit}/`)[1]}`;
    } catch (error) {
      if (error instanceof Unreadable) return `unknown: ${error.message}`;
      throw error;
    }
  };
}
