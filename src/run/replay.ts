import pLimit from 'p-limit';
import { describeProblem, messageOf, type Problem } from '../errors.js';
import type { CaseResult, ReplayFinding } from '../records/report.js';
import type { Trial } from '../records/trial.js';
import { caseEdits } from '../replay/case-edits.js';
import { NoSource, RecordedPlayers } from '../replay/recorded-players.js';
import type { Recording, Recordings } from '../replay/recordings.js';
import { markVolatile } from '../replay/volatile.js';
import { isStateCheck, isToolCheck } from '../suite/schema/check.js';
import type { Case } from '../suite/suite.js';
import { comparisonObstacles } from '../verdict/comparability.js';
import { appDifferences } from '../verdict/differences.js';
import { listSome, plural } from '../wording.js';
import { buildReport, type Findings } from './conclude/build-report.js';
import { caseResult } from './conclude/case-result.js';
import { createRunFolder } from './files/folders.js';
import type { Outcome } from './job.js';
import { playAndCheck } from './play/play-case.js';
import { clip, finishTrial, sit } from './play/play-trial.js';
import { identitiesOf } from './prepare/bindings.js';
import type { Prepared } from './prepare/prepare.js';

interface Replayed {
  replay: NonNullable<CaseResult['replay']>;
  findings: ReplayFinding[];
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
  const { error, lastTurn, checks } = played;
  const troubles = checks.filter(({ status }) => status !== 'passed');
  const describe = ({ rule, turn, reason }: (typeof checks)[number]) => ({ turn, message: `${rule}: ${reason}` });
  const stopped = error === undefined ? [] : [{ turn: lastTurn, message: messageOf(error) }];
  const old = troubles.filter(({ rule }) => !newRules.includes(rule));
  const readers = [...item.checks, ...item.rules].filter((check) => !isToolCheck(check) && !isStateCheck(check));
  // A reply that kept a placeholder excuses only the checks that read replies.
  const excused = players?.isIncomplete
    ? old.filter(({ rule }) => readers.some((check) => (check.id ?? check.type) === rule))
    : [];
  const breaks = [
    ...old.filter((check) => !excused.includes(check)).map(describe),
    ...(error instanceof NoSource ? [] : stopped),
  ];
  const changes = [
    ...(players?.differences() ?? []),
    ...troubles.filter(({ rule }) => newRules.includes(rule)).map(describe),
  ];

  const isBlind = error instanceof NoSource || excused.length > 0;
  const isBroken = breaks.length > 0;
  const replay = isBroken ? 'broken' : changes.length > 0 ? 'affected' : isBlind ? 'unknown' : 'unchanged';
  const blindness =
    error instanceof NoSource
      ? stopped
      : [{ message: 'A recorded reply holds a masked value with no source, so its checks prove nothing.' }];
  // What broke comes first, and within that the earliest turn, which is most often the cause.
  const byTurn = (a: ReplayFinding, b: ReplayFinding) => (a.turn ?? lastTurn) - (b.turn ?? lastTurn);
  const found = [...breaks.sort(byTurn), ...changes, ...(isBlind ? blindness : [])];

  const trial = await finishTrial(item, played, sitting, undefined);
  // No replay is a pass.
  trial.status = isBroken ? 'failed' : 'not_run';
  const findings = sitting.mask
    .record(found)
    .map(({ turn, message }: ReplayFinding) => ({ turn, message: clip(message) }));
  return { replay, findings, trial };
}

async function replayCase(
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

/** `problems` are what `check` would refuse. They make the replay red, but do not stop it. */
export async function replaySuite(
  prepared: Prepared,
  recordings: Recordings,
  warnings: string[],
  problems: Problem[],
): Promise<Outcome> {
  const { job, suite, cases, snapshot, inspection, startedAt } = prepared;
  const snapshots = new Set([...recordings.byCase.values()].map((recording) => recording.snapshot));
  const differencesOf = new Map(
    [...snapshots].map((old) => [
      old,
      appDifferences(old, inspection.skipped ? { ...snapshot, toolContract: old.toolContract } : snapshot),
    ]),
  );
  const results = await pLimit(job.concurrency ?? suite.config.concurrency).map(
    cases,
    async ({ item }): Promise<CaseResult> => {
      const recording = recordings.byCase.get(item.id);
      const appChanged = Boolean(recording && differencesOf.get(recording.snapshot)?.length);
      const { replay, findings, trial } = await replayCase(item, recording, prepared, appChanged);
      const result = caseResult(item, prepared, { trials: trial ? [trial] : [], controls: [] });
      return {
        ...result,
        line: replay === 'broken' ? item.source.lineOf([]) : undefined,
        replay,
        replayFindings: findings,
      };
    },
  );
  if (job.signal.aborted) throw job.signal.reason;

  const obstacles = recordings.baseline
    ? comparisonObstacles(identitiesOf(suite), recordings.baseline, () => false)
    : [];
  const broken = results.filter(({ replay }) => replay === 'broken').map(({ id }) => id);
  const hasVolatile = results.some(
    ({ replay, replayFindings = [] }) =>
      replay === 'broken' && replayFindings.some(({ message }) => message.includes('replay.volatile')),
  );
  const advice = hasVolatile
    ? 'A result has what looks like a generated id or a timestamp, so first list its key under replay.volatile.keys.'
    : 'Mend the server or, if the change is meant, edit each case to match.';
  const findings: Findings = {
    status: broken.length > 0 ? 'failed' : problems.length > 0 ? 'blocked' : 'checked',
    reasons: [
      ...(broken.length > 0
        ? [`${plural(broken.length, 'recorded dialog')} broke: ${listSome(broken)}. ${advice}`]
        : []),
      ...problems.map(describeProblem),
    ],
    problems,
    warnings: [...obstacles.map((obstacle) => `The next paid run will be blocked. ${obstacle}`), ...warnings],
    replay: {
      against: recordings.against,
      differences: [...new Set([...differencesOf.values()].flat())],
      paidRunUsd: recordings.usdPerCase * cases.length,
    },
  };
  return { report: buildReport(prepared, findings, results), dir: createRunFolder(job.config, job.outDir, startedAt) };
}
