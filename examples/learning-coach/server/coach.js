import { randomBytes, randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { GOALS } from './course.js';

const BATCH_SIZE = 8;
const QUIZ_SIZE = 3;

export class CoachError extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const newToken = (prefix) => `${prefix}_${randomBytes(16).toString('hex')}`;
const front = ({ id, question }) => ({ id, question });

/** One learner's record in a JSON file, and their open sessions in memory. */
export class Coach {
  #file;
  #learner;
  #sessions = new Map();

  constructor(file) {
    this.#file = file;
    this.#learner = JSON.parse(readFileSync(file, 'utf8'));
  }

  createSession() {
    const sessionId = newToken('ses');
    this.#sessions.set(sessionId, {});
    const startMessage = `Start my Spanish coach with session ${sessionId}.`;
    const { activeGoal, lastChat = [] } = this.#learner;
    return { sessionId, activeGoal, startMessage, history: [{ role: 'user', content: startMessage }, ...lastChat] };
  }

  context({ sessionId }) {
    this.#session(sessionId);
    const { profile, activeGoal, stateVersion, reviews } = this.#learner;
    return {
      name: profile.name,
      activeGoal,
      goals: GOALS.map((goal) => ({ id: goal.id, title: goal.title, open: this.#isOpen(goal) })),
      cardsReviewed: Object.keys(reviews).length,
      stateVersion,
      serverTime: new Date().toISOString(),
    };
  }

  setGoal({ sessionId, goalId, expectedVersion }) {
    this.#session(sessionId);
    const goal = GOALS.find(({ id }) => id === goalId);
    if (!goal || !this.#isOpen(goal)) throw new CoachError('GOAL_LOCKED', 'This goal is not open yet.');
    return { activeGoal: goalId, ...this.#write(expectedVersion, { activeGoal: goalId }) };
  }

  startPractice({ sessionId }) {
    const session = this.#session(sessionId);
    const due = this.#cards.filter(({ id }) => !this.#learner.reviews[id]).slice(0, BATCH_SIZE);
    if (due.length === 0) return { error: { code: 'NO_CARDS_DUE' } };
    session.ratingToken = newToken('rate');
    return { batchId: randomUUID(), cards: due.map(front), _meta: { cards: due, ratingToken: session.ratingToken } };
  }

  rateCard({ sessionId, ratingToken, cardId, rating, expectedVersion }) {
    if (this.#session(sessionId).ratingToken !== ratingToken) throw new CoachError('BAD_TOKEN', 'Reload the cards.');
    return this.#write(expectedVersion, { reviews: { ...this.#learner.reviews, [cardId]: rating } });
  }

  startQuiz({ sessionId }) {
    const session = this.#session(sessionId);
    session.quiz = { goalId: this.#learner.activeGoal, cards: this.#cards.slice(0, QUIZ_SIZE) };
    return { questions: session.quiz.cards.map(front) };
  }

  gradeQuiz({ sessionId, answers }) {
    const session = this.#session(sessionId);
    if (!session.quiz) throw new CoachError('NO_QUIZ', 'Start a quiz first.');
    const { goalId, cards } = session.quiz;
    const isRight = ({ id, answer }) =>
      answers.some((given) => given.cardId === id && given.answer.toLowerCase().includes(answer));
    const score = { correct: cards.filter(isRight).length, total: cards.length };
    session.unsaved = { capability: newToken('cap'), result: { goalId, ...score } };
    return { ...score, saveCapability: session.unsaved.capability };
  }

  saveProgress({ sessionId, capability, expectedVersion }) {
    const session = this.#session(sessionId);
    if (session.unsaved?.capability !== capability) throw new CoachError('BAD_CAPABILITY', 'Grade a quiz first.');
    const entry = { id: randomUUID(), savedAt: new Date().toISOString(), ...session.unsaved.result };
    const written = this.#write(expectedVersion, { progress: [...this.#learner.progress, entry] });
    session.unsaved = undefined;
    return { saved: entry, ...written, nextCall: { tool: 'get_next_step', args: { progressId: entry.id } } };
  }

  nextStep({ sessionId, progressId }) {
    this.#session(sessionId);
    const entry = this.#learner.progress.find(({ id }) => id === progressId);
    if (!entry) throw new CoachError('UNKNOWN_PROGRESS', 'There is no such result.');
    return { suggestion: entry.correct === entry.total ? 'Choose a new goal.' : 'Practise the cards once more.' };
  }

  get #cards() {
    return GOALS.find(({ id }) => id === this.#learner.activeGoal).cards;
  }

  #isOpen({ requires }) {
    return (
      !requires || this.#learner.progress.some(({ goalId, correct, total }) => goalId === requires && correct === total)
    );
  }

  #session(id) {
    const session = this.#sessions.get(id);
    if (!session) throw new CoachError('SESSION_EXPIRED', 'This session is over.');
    return session;
  }

  /** The widget and the model both write, so each must show that it has seen the other's last change. */
  #write(expectedVersion, change) {
    if (expectedVersion !== this.#learner.stateVersion)
      throw new CoachError('STALE_VERSION', 'Read the context again.');
    this.#learner = { ...this.#learner, ...change, stateVersion: expectedVersion + 1 };
    writeFileSync(this.#file, JSON.stringify(this.#learner, null, 2));
    return { stateVersion: this.#learner.stateVersion };
  }
}
