import { escapeRegExp } from '../pattern.js';

/** Whether a tool's name is one of these names or globs. Only `*` is special, since names hold dots and slashes. */
export function isNamed(name: string, patterns: readonly string[]): boolean {
  return patterns.some((pattern) => {
    if (!pattern.includes('*')) return pattern === name;
    return new RegExp(`^${pattern.split('*').map(escapeRegExp).join('.*')}$`, 's').test(name);
  });
}
