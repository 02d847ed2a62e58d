#!/usr/bin/env node
import { start } from './index.js';
await start('action', { version: '1.0.0', hash: '9404b8ac116545d7b18aa7217c5558b39459a9ee6e806915230c14b0493b4744', url: import.meta.url });
