#!/usr/bin/env node
import { start } from './index.js';
await start('action', { version: '1.0.0', hash: 'b3c5be4efc53ac5e6b3578a914b880e280e5fd225efaa6da7371447791787ba3', url: import.meta.url });
