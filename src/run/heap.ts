import { setFlagsFromString } from 'node:v8';

/**
 * Each request leaves garbage that outlives a minor collection, and on a large machine V8 would let the heap grow
 * to several times what is in use. An action cannot pass flags to Node, so they are set here.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=70');
}
