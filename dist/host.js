#!/usr/bin/env node
import { start } from './index.js';
await start('host', { version: '1.0.0', hash: 'fd8e19bc924adb4671a2fad6b3d5a1b4b4c7f31edefb7b1e86427531ed41a248', url: import.meta.url });
