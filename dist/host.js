#!/usr/bin/env node
import { start } from './index.js';
await start('host', { version: '1.0.0', hash: 'c075df9f2a6b58a192bc39631e19e054497b841611d78654b536aa031014fd6a', url: import.meta.url });
