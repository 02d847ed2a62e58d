#!/usr/bin/env node
import { start } from './index.js';
await start('cli', { version: '0.1.0', hash: '644ecd4a6d18af032cbc45e8576fef6a3b97c9726697ad4ace40f81ee7a162d8', url: import.meta.url });
