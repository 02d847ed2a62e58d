import config from './jest.config.js';

// Started by `npm run test:outside`, which provides the network namespace.
export default { ...config, roots: ['<rootDir>/__tests__/outside'], testPathIgnorePatterns: [], testTimeout: 120_000 };
