import type { Language } from '../language.js';
import { javascript, scriptDefinitions } from './javascript.js';

export const typescript: Language = {
  ...javascript,
  name: 'TypeScript',
  paths: /\.[cm]?ts$/,
  definitions: (root) => scriptDefinitions(root, 'public_field_definition', 'enum_assignment'),
};

export const tsx: Language = { ...typescript, name: 'Tsx', paths: /\.tsx$/ };
