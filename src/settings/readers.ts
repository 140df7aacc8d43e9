import type { Project } from './project.js';
import type { Setting } from './setting.js';

/** One way of declaring settings. */
export interface Reader {
  name: string;
  /** The paths that it may read. It is loaded only where there is such a file. */
  paths: RegExp;
  /** `read` gives no settings where the files declare none in its way. It never runs the project's code. */
  load(): Promise<{ read(project: Project): Promise<Setting[]> }>;
}

/**
 * In order of precedence. What sets a default when the program runs comes before the types that hold it, and code
 * comes before data that only describes it.
 */
export const READERS: Reader[] = [
  { name: 'go', paths: /\.go$|(^|\/)go\.mod$/, load: () => import('./readers/go.js') },
  { name: 'serde', paths: /\.rs$/, load: () => import('./readers/serde.js') },
  { name: 'json-schema', paths: /\.json$/i, load: () => import('./readers/json-schema.js') },
];
