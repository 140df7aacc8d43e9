import { writeFileSync } from 'node:fs';
import { watchJsonSchema } from '../dist/watch/schema.js';

writeFileSync(new URL('../watch.schema.json', import.meta.url), `${JSON.stringify(watchJsonSchema(), null, 2)}\n`);
