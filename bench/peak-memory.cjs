// Preloaded into each measured process. `maxRSS` would start at the size of the benchmark, which forked it.
const { appendFileSync, readFileSync } = require('node:fs');

process.on('exit', () => {
  const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'));
  appendFileSync(process.env.BENCH_MEMORY_FILE, `${kilobytes}\n`);
});
