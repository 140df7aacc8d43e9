import { Ajv } from 'ajv';
import { once } from '../../src/base/once.js';
import { description } from './openapi-excerpt.js';

const ajv = new Ajv({
  strict: false,
  validateFormats: false,
  validateSchema: false,
  inlineRefs: false,
  code: { optimize: false },
});
const added = new Set();
const validators = new Map();

export function resolved(node) {
  return node?.$ref
    ? node.$ref
        .split('/')
        .slice(1)
        .reduce((parent, key) => parent[key], description())
    : node;
}

/** The operation of GitHub's REST API that a request is for, if there is one. */
export const operationOf = once((method: string, path: string) => {
  const parts = path.split('/');
  const fits = (template: string[]) =>
    template.length === parts.length && template.every((part, index) => part.startsWith('{') || part === parts[index]);
  const { paths } = description();
  return paths[Object.keys(paths).find((template) => fits(template.split('/')))]?.[method.toLowerCase()];
});

/** An OpenAPI schema as JSON Schema. The schemas that it refers to are handed to the validator on the way. */
function converted(node) {
  if (typeof node !== 'object' || node === null) return node;
  if (Array.isArray(node)) return node.map(converted);
  if (typeof node.$ref === 'string') {
    const name = node.$ref.split('/').at(-1);
    if (!added.has(name) && added.add(name)) ajv.addSchema(converted(resolved(node)), name);
    return { $ref: name };
  }
  const { nullable, example, discriminator, ...rest } = node;
  const schema = Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, converted(value)]));
  return nullable === true ? { anyOf: [{ type: 'null' }, schema] } : schema;
}

/** What is wrong with a value by a schema, if anything is. */
export function mistakeIn(value: unknown, schema): string | undefined {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(converted(schema)));
  const validate = validators.get(schema);
  return validate(value) ? undefined : ajv.errorsText(validate.errors);
}

const BLANK = { string: '', integer: 0, number: 0, boolean: false, array: [] };

/** The value with every field that its schema requires, so that a test names only those that matter to it. */
export function completed(value, reference) {
  const schema = resolved(reference);
  if (value === null || (value === undefined && schema.nullable)) return null;
  const branches = (schema.anyOf ?? schema.oneOf ?? schema.allOf)?.map(resolved);
  if (branches) {
    const describes = ({ properties = {} }) => Object.keys(value).every((key) => key in properties);
    return completed(value, (typeof value === 'object' && branches.find(describes)) || branches[0]);
  }
  if (Array.isArray(value)) return value.map((item) => completed(item, schema.items));
  if (!schema.properties) return value ?? schema.enum?.[0] ?? BLANK[schema.type] ?? {};
  const keys = new Set([...(schema.required ?? []), ...Object.keys(value ?? {})]);
  return Object.fromEntries(
    [...keys].map((key) => {
      if (!schema.properties[key]) throw new Error(`GitHub sends no field "${key}" here`);
      return [key, completed(value?.[key], schema.properties[key])];
    }),
  );
}
