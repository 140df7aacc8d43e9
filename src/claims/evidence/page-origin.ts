import { orUnreadable, Unreadable, VersionGone } from '../../base/errors.js';
import type { RawReading, ReadContext } from './reader.js';

/**
 * Adds to a reading which of the watch's addresses its page came from. A fallback may lack text that the site
 * generated. If stored evidence is missing there, the version counts as gone, and the stored reading stands.
 */
export async function withOrigin(
  reading: Promise<RawReading>,
  { upstream: { docs }, version, stored }: ReadContext,
): Promise<RawReading> {
  const seen = await orUnreadable(reading);
  const docsFrom = await docs.origin(version);
  const hasSwitched = stored && stored.docsFrom !== docsFrom && !version.roles.includes('branch');
  if (hasSwitched && (seen instanceof Unreadable || (stored.found && !seen.found)) && (await docs.fallsBack(version))) {
    const cause = seen instanceof Unreadable ? seen.message : 'docs.fallback does not say what the site did';
    throw seen instanceof VersionGone
      ? seen
      : new VersionGone('docs', `the site has dropped ${version.name}, and ${cause}`);
  }
  if (seen instanceof Unreadable) throw seen;
  return docsFrom ? { ...seen, docsFrom } : seen;
}
