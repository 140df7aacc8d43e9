import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { print } from '../cli/output.js';
import { type AnnotationLevel, annotation } from '../report/annotation.js';

export function annotate(level: AnnotationLevel, message: string): void {
  print(annotation(level, { title: 'stilltrue' }, message));
}

export function setOutputs(outputs: Record<string, string>): void {
  const end = randomUUID();
  const entries = Object.entries(outputs).map(([name, value]) => `${name}<<${end}\n${value}\n${end}\n`);
  append(process.env.GITHUB_OUTPUT, entries.join(''));
}

export function addSummary(markdown: string): void {
  append(process.env.GITHUB_STEP_SUMMARY, markdown);
}

function append(file: string | undefined, text: string): void {
  if (file) appendFileSync(file, text);
}
