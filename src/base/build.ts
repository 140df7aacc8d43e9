import { createRequire } from 'node:module';

const { version, id } = createRequire(import.meta.url)('#build') as { version: string; id: string };

export const PACKAGE_VERSION = version;
export const USER_AGENT = `stilltrue/${version}`;

/** A digest of the source and its dependencies. An install from git changes them without a new version number. */
export const BUILD_ID = id;
