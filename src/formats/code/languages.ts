import type { Language } from './language.js';
import { go } from './languages/go.js';
import { javascript } from './languages/javascript.js';
import { python } from './languages/python.js';
import { rust } from './languages/rust.js';
import { tsx, typescript } from './languages/typescript.js';

const LANGUAGES = [rust, typescript, tsx, javascript, python, go];

/** Undefined for a file that is read as plain text. */
export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ paths }) => paths.test(path));
}
