import { printable } from './printable.js';

export type AnnotationLevel = 'notice' | 'warning' | 'error';

/** The workflow command that makes GitHub Actions show a message. `properties` may hold its file, line and title. */
export function annotation(level: AnnotationLevel, properties: Record<string, string>, message: string): string {
  const listed = Object.entries(properties).map(
    ([name, value]) => `${name}=${value.replace(/[%:,\r\n]/g, encodeURIComponent)}`,
  );
  return `::${level} ${listed.join(',')}::${printable(message).replaceAll('%', '%25')}`;
}
