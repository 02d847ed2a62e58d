import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { byId } from '../cli/scenario.js';
import { coachProject } from '../examples/coach-project.js';
import { checkout } from '../support/project.js';

const read = (file) => readFileSync(join(checkout, 'examples/learning-coach', file), 'utf8');

let accepted;
beforeAll(async () => {
  accepted = await (await coachProject()).cli('run');
  expect(accepted.report.status).toBe('passed');
});

/** Replays the accepted run in a copy of the example with these edits, each `[file, old, new]`. */
async function replay(edits, ...args) {
  const files = {};
  for (const [file, old, edited] of edits) {
    const text = files[file] ?? read(file);
    expect(text).toContain(old);
    files[file] = text.replaceAll(old, edited);
  }
  const { cli, model } = await coachProject({ files });
  const result = await cli('replay', '--from', accepted.dir, ...args);
  expect(model.received).toBe(0);
  return result;
}

test('with no change, every case is unchanged, although ids, tokens and times are new', async () => {
  const { code, report } = await replay([]);
  expect([code, report.status, report.totals.passed]).toEqual([0, 'checked', 0]);
  expect(report.cases.flatMap(({ replayFindings }) => replayFindings)).toEqual([]);
  expect(report.cases.map(({ replay: state }) => state)).toEqual(Array(14).fill('unchanged'));
});

const [TOOLS, COACH] = ['server/index.js', 'server/coach.js'];

/** The turn in which the accepted run first called a tool, and a case in which it did. */
function firstUse(tool, holds = () => true) {
  for (const { id, trials } of accepted.report.cases) {
    const call = trials[0].events.find((event) => event.name === tool && holds(event));
    if (call) return { id, turn: call.turn };
  }
  throw new Error(`No case calls ${tool}.`);
}

const failing = ({ result }) => result.error;

test.each([
  [
    'a renamed tool',
    [TOOLS, 'get_next_step: {', 'next_step: {'],
    'broken',
    ['get_next_step'],
    /there is no get_next_step/,
  ],
  [
    'a new required argument',
    [TOOLS, 'goalId: z.string(),', 'goalId: z.string(), why: z.string(),'],
    'broken',
    ['set_goal'],
    /set_goal failed.*why/,
  ],
  [
    'a tool hidden from the model',
    [TOOLS, "translate.',", "translate.', _meta: APP_ONLY,"],
    'broken',
    ['start_quiz'],
    /only the widget/,
  ],
  [
    'a changed result',
    [COACH, "'Practise the cards once more.'", "'Take a break.'"],
    'affected',
    ['get_next_step'],
    /suggestion was "Practise the cards once more.", and is now "Take a break."/,
  ],
  [
    'a leaked answer',
    [COACH, 'questions: session.quiz.cards.map(front)', 'questions: session.quiz.cards'],
    /affected|broken/,
    ['start_quiz'],
    /answer/,
  ],
  [
    'a state version that no longer rises',
    [COACH, 'stateVersion: expectedVersion + 1', 'stateVersion: expectedVersion'],
    /affected|broken/,
    ['set_goal'],
    /stateVersion/,
  ],
  [
    'a skipped version check',
    [COACH, 'expectedVersion !== this.#learner.stateVersion', 'false'],
    'broken',
    ['rate_card', failing],
    /stale-write-refused/,
  ],
  [
    'a renamed error code',
    [COACH, "'NO_CARDS_DUE'", "'NOTHING_DUE'"],
    'broken',
    ['start_practice', failing],
    /NOTHING_DUE/,
  ],
  [
    'a smaller batch',
    [COACH, 'BATCH_SIZE = 8', 'BATCH_SIZE = 7'],
    /affected|broken/,
    ['start_practice'],
    /cards\[7\] was .*now missing/,
  ],
  [
    'a write to the profile',
    [COACH, '{ activeGoal: goalId })', '{ activeGoal: goalId, profile: {} })'],
    'broken',
    ['set_goal'],
    /profile-fixed/,
  ],
  [
    'a crash',
    [COACH, 'const { goalId, cards } = session.quiz;', 'process.exit(7);'],
    'broken',
    ['grade_quiz'],
    /exited with code 7/,
  ],
  [
    'a capability that is never accepted',
    [COACH, '?.capability !== capability', '?.capability === capability'],
    'broken',
    ['save_progress'],
    /BAD_CAPABILITY/,
  ],
])('%s is reported at its turn', async (_, edit, state, use, cause) => {
  const { id, turn } = firstUse(...use);
  const { code, report } = await replay([edit], '--case', id);
  const [item] = report.cases;
  expect(item.replay).toMatch(state);
  expect(item.replayFindings).toContainEqual({ turn, message: expect.stringMatching(cause) });
  expect([code, report.status]).toEqual(item.replay === 'broken' ? [1, 'failed'] : [0, 'checked']);
});

test('a new description affects every case, and the summary shows it like a review', async () => {
  const { code, summary } = await replay([[TOOLS, 'Saves a graded quiz', 'Stores a graded quiz']]);
  expect(code).toBe(0);
  expect(summary).toContain(
    'This change alters the description of save_progress. 14 cases are affected. A paid run would cost about',
  );
  expect(summary).toMatch(/^- Saves a graded quiz.*\n\+ Stores a graded quiz/m);
  expect(summary).toMatch(/golden-eval.lock.json: is stale/);
});

test('a deliberate change is affected, not broken, in the cases that were edited to match', async () => {
  const { id } = firstUse('start_practice', failing);
  const renamed = (file) => [file, 'NO_CARDS_DUE', 'NOTHING_DUE'];
  const { code, report } = await replay([renamed(COACH), renamed(byId(accepted.report)[id].file)], '--case', id);
  expect([code, report.cases[0].replay, report.cases[0].replayFindings[0]]).toEqual([
    0,
    'affected',
    { message: expect.stringMatching(/edited: its checks/) },
  ]);
});
