#!/usr/bin/env node
import { start } from './index.js';
await start('action', { version: '1.0.0', hash: '6dd74dd3e599d3bc7b6dbbd6339f48edcd1f4c4ba175a6aaf2bd59ef8699eacb', url: import.meta.url });
