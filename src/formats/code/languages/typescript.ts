import { script } from './javascript.js';

const MEMBERS = ['public_field_definition', 'enum_assignment'];

export const typescript = script('TypeScript', /\.[cm]?ts$/, MEMBERS);
export const tsx = script('Tsx', /\.tsx$/, MEMBERS);
