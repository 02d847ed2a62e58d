/** The bundle's version and the SHA-256 of its files, which its launcher passes to `start`. */
export const build = { version: 'unbundled', hash: 'unbundled' };
