#!/usr/bin/env node
import { start } from './index.js';
await start('cli', { version: '1.0.0', hash: '63b262729716000ed1d1d38b5dd6a93f69a83dfc1a3ec3897c8b23f9a23a1487', url: import.meta.url });
