import { useContext } from 'preact/hooks';
import { plural } from '../../../wording.js';
import { LabelsContext, type Picked } from './labels.js';

export function SaveLabels() {
  const labels = useContext(LabelsContext);
  return (
    <button type="button" class="primary" disabled={!labels?.count} onClick={labels?.save}>
      Save {plural(labels?.count ?? 0, 'label')}
    </button>
  );
}

export function Labeller(picked: Picked) {
  const labels = useContext(LabelsContext);
  const given = labels?.of(picked);
  const choice = (title: string, agrees: boolean) => (
    <button
      type="button"
      aria-pressed={given === agrees}
      onClick={() => labels?.set(picked, given === agrees ? undefined : agrees)}
    >
      {title}
    </button>
  );
  return (
    <div class="labeller">
      <span>
        The judge <b>{picked.trial.status}</b> this trial. Do you agree?{' '}
        <small>{picked.trial.review === 'borderline' ? 'Picked as borderline.' : 'Picked by lot.'}</small>
      </span>
      {choice('Agree', true)}
      {choice('Disagree', false)}
      {given !== undefined && <SaveLabels />}
    </div>
  );
}
