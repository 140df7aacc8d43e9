import { writeSync } from 'node:fs';
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

// Given to `node --import`, this lists on standard error each module that the program loads.

if (isMainThread) register(import.meta.url);

export function load(url, context, next) {
  writeSync(2, `${url}\n`);
  return next(url, context);
}
