import type { ReplayFinding } from '../../records/report.js';
import type { Trial } from '../../records/trial.js';
import { caseEdits } from '../../replay/case-edits.js';
import { type Classified, classify } from '../../replay/classify.js';
import { RecordedPlayers } from '../../replay/recorded-players.js';
import type { Recording } from '../../replay/recordings.js';
import { markVolatile } from '../../replay/volatile.js';
import { isStateCheck, isToolCheck } from '../../suite/schema/check.js';
import type { Case } from '../../suite/suite.js';
import type { Prepared } from '../prepare/prepare.js';
import { playAndCheck } from './play-case.js';
import { clip, finishTrial, sit } from './play-trial.js';

interface Replayed extends Classified {
  trial?: Trial;
}

const unplayed = (replay: Replayed['replay'], message: string): Replayed => ({ replay, findings: [{ message }] });

/** The same dialog engine as in a paid run, with the recording in place of the models. */
async function play(item: Case, recording: Recording, prepared: Prepared, newRules: string[]): Promise<Replayed> {
  const { app, suite } = prepared;
  const sitting = sit(1, prepared);
  const recorded = markVolatile(recording.events, suite.config.replay.volatile);
  let players: RecordedPlayers | undefined;
  const played = await playAndCheck(item, app, suite.config.app.state, (events) => {
    const model = new RecordedPlayers(recorded, events);
    players = model;
    return { model, simulate: async (_, isFirst) => model.simulate(isFirst) };
  });
  const readers = [...item.checks, ...item.rules].filter((check) => !isToolCheck(check) && !isStateCheck(check));
  const blindRules = players?.isIncomplete ? readers.map((check) => check.id ?? check.type) : [];
  const { replay, findings: found } = classify({
    ...played,
    differences: players?.differences() ?? [],
    newRules,
    blindRules,
  });

  const trial = await finishTrial(item, played, sitting, undefined);
  // No replay is a pass.
  trial.status = replay === 'broken' ? 'failed' : 'not_run';
  const findings = sitting.mask
    .record(found)
    .map(({ turn, message }: ReplayFinding) => ({ turn, message: clip(message) }));
  return { replay, findings, trial };
}

export async function replayCase(
  item: Case,
  recording: Recording | undefined,
  prepared: Prepared,
  appChanged: boolean,
): Promise<Replayed> {
  const { facts, inspection, definitionOf } = prepared;
  if (!recording) return unplayed('new', 'No accepted run has a passing dialog of it.');
  const { edited, hasNewInput, grading, newRules } = caseEdits(recording.definition, definitionOf(item));
  const cannotPlay = facts.app.type !== 'model' || inspection.skipped;
  if (edited && (hasNewInput || cannotPlay)) return unplayed('affected', `${edited} It was not replayed.`);
  if (facts.app.type !== 'model')
    return unplayed('unknown', `The model of a ${facts.app.type} app is not ours to replace.`);
  if (inspection.skipped) return unplayed('unknown', `The server was not started, since ${inspection.skipped}.`);

  const replayed = await play(item, recording, prepared, newRules);
  if (edited) {
    const waived = replayed.replay === 'broken' ? ' That waives what its recorded dialog now runs into.' : '';
    if (replayed.trial) replayed.trial.status = 'not_run';
    return { ...replayed, replay: 'affected', findings: [{ message: edited + waived }, ...replayed.findings] };
  }
  const general = [...grading, ...(appChanged ? ['The model gets other instructions, settings or tools.'] : [])];
  replayed.findings.push(...general.map((message) => ({ message })));
  if (general.length > 0 && replayed.replay !== 'broken') replayed.replay = 'affected';
  return replayed;
}
