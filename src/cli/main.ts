#!/usr/bin/env node
import { codeOf } from '../base/errors.js';
import { beforeParsing } from '../code/parser.js';
import { runProgram } from './program.js';

// A reader that has seen enough, such as `head`, must not stop a run halfway.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
  });
}

async function setFlag(flag: string): Promise<void> {
  (await import('node:v8')).setFlagsFromString(flag);
}

async function optimiseLess(): Promise<void> {
  // In a run of a few seconds, inlining costs the optimiser more time than it saves.
  await setFlag('--no-turbo-inlining');
  // Node 20 also optimises sooner than such a run pays for. Later versions have a cheaper tier in between.
  if (process.version.startsWith('v20.')) await setFlag('--interrupt-budget=1000000');
}

// A short run ends before any of these matters, and a flag that is set makes Node's own modules slower to load.
setTimeout(optimiseLess, 400).unref();
beforeParsing.push(optimiseLess);
// Where memory is plentiful, V8 lets its heap grow to four times what is in use.
setTimeout(setFlag, 1000, '--heap-growing-percent=25').unref();

await runProgram(process.argv.slice(2));
