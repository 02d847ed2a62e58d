import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Both halves together. In less, most of the requests in flight outlive a minor collection. */
const YOUNG_BYTES = 16 << 20;
const LOOK_EVERY_MS = 20;
const MANY_CASES = 5000;
/** A smaller heap is not worth the time of a collection. */
const LARGE_HEAP_BYTES = 128 << 20;

const setYoungGrowth = (factor: number) => setFlagsFromString(`--semi-space-growth-factor=${factor}`);

/**
 * On a large machine V8 would let the heap grow to several times what is in use.
 * An action cannot pass flags to Node, so they are set here.
 */
export function keepHeapSmall(): void {
  setYoungGrowth(1);
  setFlagsFromString('--heap-growing-percent=20');
}

/** A suite that is not large can spend memory to save collections. */
export function makeRoomForRequests(caseCount: number): void {
  if (caseCount > MANY_CASES) return;
  setFlagsFromString('--heap-growing-percent=70');
  // V8 reads the size of its young space only at the start, so this lets it grow and then stops it.
  setYoungGrowth(2);
  const timer = setInterval(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
    if (young && young.space_size < YOUNG_BYTES) return;
    setYoungGrowth(1);
    clearInterval(timer);
  }, LOOK_EVERY_MS).unref();
}

/** V8's collector, if the heap is large. The flag shows it only to contexts that are made afterwards. */
function collectorOfLargeHeap(): NodeJS.GCFunction | undefined {
  if (getHeapStatistics().total_heap_size < LARGE_HEAP_BYTES) return undefined;
  setFlagsFromString('--expose-gc');
  return runInNewContext('globalThis.gc');
}

/** Only this kind of collection gives the pages that it frees back to the system. */
const RELEASING = { type: 'major', execution: 'sync', flavor: 'last-resort' } as const;

/** For the moment before a large run needs much more memory at once. */
export function releaseMemory(): void {
  collectorOfLargeHeap()?.(RELEASING);
}

/** For work that streams large files. Its buffers are outside the heap, so V8 sees no reason to collect them. */
export async function whileCollecting<T>(work: () => Promise<T>): Promise<T> {
  const collect = collectorOfLargeHeap();
  collect?.(RELEASING);
  const timer = collect && setInterval(() => collect({ type: 'minor' }), LOOK_EVERY_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}
