import { createContext } from 'preact';
import { useState } from 'preact/hooks';
import type { ReportedCase, ReportFile } from '../../../records/report.js';
import type { ReportedTrial } from '../../../records/trial.js';
import { csvCell, oneLine } from '../../escape.js';

export interface Picked {
  item: ReportedCase;
  trial: ReportedTrial;
}

export interface Labels {
  /** Whether the person agrees with the judge, if they have said. */
  of(picked: Picked): boolean | undefined;
  set(picked: Picked, agrees: boolean | undefined): void;
  count: number;
  save(): void;
}

export const LabelsContext = createContext<Labels | undefined>(undefined);

export function sampleOf({ cases }: ReportFile): Picked[] {
  return cases.flatMap((item) => item.trials.filter(({ review }) => review).map((trial) => ({ item, trial })));
}

const keyOf = ({ item, trial }: Picked) => `${trial.number} ${item.id}`;
const verdict = (passes: boolean) => (passes ? 'pass' : 'fail');

function csvOf(labelled: Picked[], agreed: Record<string, boolean>): string {
  const rows = labelled.map((picked) => {
    const { item, trial } = picked;
    const passed = trial.status === 'passed';
    const cells = [
      item.id,
      String(trial.number),
      item.rubric ?? '',
      verdict(passed),
      verdict(passed === agreed[keyOf(picked)]),
    ];
    return cells.map(oneLine).map(csvCell).join(',');
  });
  return `\ufeff${['case,trial,rubric,judge,label', ...rows].join('\r\n')}\r\n`;
}

/** A browser may deny a local file its storage. Labels then last until the page is closed. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function useLabels(report: ReportFile, sample: Picked[]): Labels {
  const slot = `golden-eval labels ${report.startedAt} ${report.finishedAt}`;
  const [agreed, setAgreed] = useState<Record<string, boolean>>(
    () => withStorage((storage) => JSON.parse(storage.getItem(slot) ?? '{}')) ?? {},
  );
  const labelled = sample.filter((picked) => keyOf(picked) in agreed);
  return {
    count: labelled.length,
    of: (picked) => agreed[keyOf(picked)],
    set(picked, agrees) {
      const { [keyOf(picked)]: _, ...next } = agreed;
      if (agrees !== undefined) next[keyOf(picked)] = agrees;
      setAgreed(next);
      withStorage((storage) => storage.setItem(slot, JSON.stringify(next)));
    },
    save() {
      const href = URL.createObjectURL(new Blob([csvOf(labelled, agreed)], { type: 'text/csv' }));
      Object.assign(document.createElement('a'), { href, download: 'labels.csv' }).click();
    },
  };
}
