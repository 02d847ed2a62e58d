/** The bundle's version, the SHA-256 of its files and the URL of its launcher, which passes them to `start`. */
export const build = { version: 'unbundled', hash: 'unbundled', url: '' };
