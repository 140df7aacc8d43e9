import { mkdir } from 'node:fs/promises';
import { runGit } from '../upstream/git/run-git.js';
import type { Chapter } from './story.js';

/** Makes the bare repository as it stands after these chapters. Fixed dates give the same commits on every machine. */
export async function buildRepository(folder: string, chapters: Chapter[]): Promise<void> {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commands = chapters.flatMap(({ date, commit, tag }) => [
    `commit refs/heads/main\ncommitter Example <lantern@git.example> ${Date.parse(date) / 1000} +0000\n`,
    data(`${commit.subject}\n`),
    ...Object.entries(commit.files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
    tag ? `reset refs/tags/${tag}\nfrom refs/heads/main\n` : '',
  ]);
  await mkdir(folder, { recursive: true });
  await runGit(folder, ['init', '--bare', '--object-format=sha1']);
  await runGit(folder, ['fast-import', '--force'], { input: commands.join('') });
}
