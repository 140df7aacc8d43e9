#!/usr/bin/env node
import { codeOf } from '../base/errors.js';
import { runProgram } from './program.js';

// A reader that has seen enough, such as `head`, must not stop a run halfway.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
  });
}

// Where memory is plentiful, V8 lets its heap grow to four times what is in use. A short run ends before that matters.
setTimeout(async () => (await import('node:v8')).setFlagsFromString('--heap-growing-percent=25'), 1000).unref();

await runProgram(process.argv.slice(2));
