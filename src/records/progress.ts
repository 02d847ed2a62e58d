import type { TrialStatus } from './status.js';

export interface Progress {
  done: number;
  planned: number;
  usd: number;
  /** The trial that has just ended. */
  trial: {
    id: string;
    purpose: 'planned' | 'further' | 'first' | 'control' | 'stored';
    status: TrialStatus;
    overall?: number;
    reason?: string;
  };
}
