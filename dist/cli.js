#!/usr/bin/env node
import { start } from './index.js';
await start('cli', { version: '1.0.0', hash: 'b033e2f2e9181d3be2e4c52b93e25b6323b066971ff3bfb3b1c942cd82112eed', url: import.meta.url });
