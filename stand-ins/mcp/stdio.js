// The stand-in MCP server as a program: node stdio.js [options.json]
import { appendFileSync, readFileSync } from 'node:fs';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer } from './server.js';

const options = process.argv[2] ? JSON.parse(readFileSync(process.argv[2], 'utf8')) : {};

if (options.pidFile) appendFileSync(options.pidFile, `${process.pid}\n`);
if (options.stubborn) {
  process.on('SIGTERM', () => {});
  // Outlasts any test, and still ends by itself if a test fails to end it.
  setTimeout(() => process.exit(1), 90_000);
}
if (options.banner) console.log(options.banner);

serveStdio(() => createServer(options), { legacy: options.modernOnly ? 'reject' : 'serve' });
