#!/usr/bin/env node
import { start } from './index.js';
await start('cli', { version: '0.1.0', hash: 'f6e43b643266297b20110506a0c75836a5f2e7db199c13af248ba1fedfb4f057', url: import.meta.url });
