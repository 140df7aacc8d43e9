// yaml is CommonJS, whose named exports a bundle loses in a dynamic import. To load it late, import this file.
export { isNode, parseAllDocuments, parseDocument, visit } from 'yaml';
