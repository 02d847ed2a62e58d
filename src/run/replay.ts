import pLimit from 'p-limit';
import { describeProblem, messageOf, type Problem } from '../errors.js';
import type { CaseResult, ReplayFinding } from '../records/report.js';
import type { Trial } from '../records/trial.js';
import { caseEdits } from '../replay/case-edits.js';
import { NoSource, RecordedPlayers } from '../replay/recorded-players.js';
import type { Recording, Recordings } from '../replay/recordings.js';
import { markVolatile } from '../replay/volatile.js';
import type { Case } from '../suite/suite.js';
import { appDifferences } from '../verdict/differences.js';
import { listSome, plural } from '../verdict/numbers.js';
import { buildReport, type Findings } from './build-report.js';
import { caseResult } from './case-result.js';
import { createRunFolder } from './folders.js';
import type { Outcome } from './job.js';
import { playAndCheck } from './play-case.js';
import { clip, finishTrial, sit } from './play-trial.js';
import type { Prepared } from './prepare.js';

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
  const breaks = [
    ...troubles.filter(({ rule }) => !newRules.includes(rule)).map(describe),
    ...(error instanceof NoSource ? [] : stopped),
  ];
  const changes = [
    ...(players?.differences() ?? []),
    ...troubles.filter(({ rule }) => newRules.includes(rule)).map(describe),
  ];

  const isBlind =
    error instanceof NoSource || (Boolean(players?.isIncomplete) && changes.length === 0 && breaks.length > 0);
  const isBroken = breaks.length > 0 && (!isBlind || error instanceof NoSource);
  const replay = isBroken ? 'broken' : changes.length > 0 ? 'affected' : isBlind ? 'unknown' : 'unchanged';
  const blindness =
    error instanceof NoSource
      ? stopped
      : [{ message: 'A recorded reply holds a masked value with no source, so its checks prove nothing.' }];
  const found = [...(isBroken ? breaks : []), ...changes, ...(isBlind ? blindness : [])];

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
  const { edited, others, newRules } = caseEdits(recording.definition, definitionOf(item));
  if (edited) return unplayed('affected', edited);
  if (facts.app.type !== 'model')
    return unplayed('unknown', `The model of a ${facts.app.type} app is not ours to replace.`);
  if (inspection.skipped) return unplayed('unknown', `The server was not started, since ${inspection.skipped}.`);

  const replayed = await play(item, recording, prepared, newRules);
  const general = [...others, ...(appChanged ? ['The model gets other instructions, settings or tools.'] : [])];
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

  const broken = results.filter(({ replay }) => replay === 'broken').map(({ id }) => id);
  const findings: Findings = {
    status: broken.length > 0 ? 'failed' : problems.length > 0 ? 'blocked' : 'checked',
    reasons: [
      ...(broken.length > 0
        ? [
            `${plural(broken.length, 'recorded dialog')} broke: ${listSome(broken)}. If that is meant, edit each case to match; a new description is enough.`,
          ]
        : []),
      ...problems.map(describeProblem),
    ],
    problems,
    warnings,
    replay: {
      against: recordings.against,
      differences: [...new Set([...differencesOf.values()].flat())],
      paidRunUsd: recordings.usdPerCase * cases.length,
    },
  };
  return { report: buildReport(prepared, findings, results), dir: createRunFolder(job.config, job.outDir, startedAt) };
}
