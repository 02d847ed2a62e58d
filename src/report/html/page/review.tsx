import { SaveLabels } from './labeller.js';
import type { Picked } from './labels.js';
import { Command } from './parts.js';
import { TrialView } from './trial-view.js';

export function Review({ sample }: { sample: Picked[] }) {
  return (
    <main class="column">
      <section class="card">
        <header class="titled">
          <h1>Review the judge</h1>
          <SaveLabels />
        </header>
        <p>Read each dialog, and say whether the judge was right. Then save your labels, and measure the agreement:</p>
        <Command text="golden-eval calibrate labels.csv" />
      </section>
      {sample.map(({ item, trial }) => {
        const title = item.trials.length > 1 ? `${item.id}, trial ${trial.number}` : item.id;
        const play = { key: String(trial.number), title, trial };
        return <TrialView key={title} item={{ ...item, baseline: undefined }} play={play} />;
      })}
    </main>
  );
}
