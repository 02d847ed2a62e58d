#!/usr/bin/env node
import { start } from './index.js';
await start('cli', { version: '1.0.0', hash: '11b32bd788f86bd6c4086ccb0e0bacd9e255a364ce4751f74cd8b82c58fb886c', url: import.meta.url });
