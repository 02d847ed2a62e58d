#!/usr/bin/env node
import { start } from './index.js';
await start('host', { version: '1.0.0', hash: '6a288e5108b5206d66b5e62a415e3605f59823c70ed758dc9f53693005bd2d2a', url: import.meta.url });
