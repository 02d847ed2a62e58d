#!/usr/bin/env node
import { start } from './index.js';
await start('host', { version: '1.0.0', hash: '1485bd0fae8595c12ced3ed2c400bb38d19bab9855ecd6da8dbef941c8816cab', url: import.meta.url });
