import { randomUUID } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import * as z from 'zod';
import { print } from '../cli/output.js';
import { type AnnotationLevel, annotation } from '../report/terminal.js';

/** What the step has to tell at its end. It is filled in as work goes on, so that it is told even if that throws. */
export interface Job {
  failures: string[];
  /** Markdown for the job summary. */
  summary: string;
}

const commit = z.object({ sha: z.string() });
const eventShape = z.object({
  repository: z.object({ private: z.boolean().optional() }).optional(),
  pull_request: z.object({ number: z.number(), base: commit, head: commit }).optional(),
  merge_group: z.object({ base_sha: z.string(), head_sha: z.string() }).optional(),
});

/** The event that started the workflow. */
export function readEvent({ GITHUB_EVENT_PATH }: NodeJS.ProcessEnv): z.infer<typeof eventShape> {
  return GITHUB_EVENT_PATH ? eventShape.parse(JSON.parse(readFileSync(GITHUB_EVENT_PATH, 'utf8'))) : {};
}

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
