import type { Conversation, Stage } from '../app/app.js';
import { AppFailure } from '../errors.js';
import type { Event } from '../records/transcript.js';
import type { AppConfig } from '../suite/schema/app.js';
import type { Component, Simulation } from '../suite/schema/steps.js';
import type { Script } from '../suite/suite.js';
import { lookUp, resolve, resolveText } from '../values/references.js';
import { Dispatcher, type Screen } from './dispatcher.js';
import { setUp } from './set-up.js';

export interface Cast {
  stage: Stage;
  screen: Screen;
  /** Given only if a check will look at the state. */
  probe: AppConfig['state'];
  /** The simulated user's next message, or none if they are done. */
  simulate(simulation: Simulation, isFirst: boolean): Promise<string | undefined>;
}

/** What is known of a dialog beyond its events. */
export interface Course {
  /** How far it came. */
  turn: number;
  whyCallsUnknown?: string;
}

/** Plays the turns in order. What happened is in `events` and `course` even if it throws. */
export async function playDialog(script: Script, cast: Cast, events: Event[], course: Course): Promise<void> {
  const dispatcher = new Dispatcher(cast.stage, events, cast.screen, cast.probe);
  const opening = await setUp(script, cast.stage, dispatcher, events);
  if (opening.context !== undefined) events.push({ type: 'context', turn: 0, value: opening.context });
  for (const { role, content } of opening.history) events.push({ type: role, turn: 0, text: content });
  const conversation: Conversation = cast.stage.open(opening);

  async function userTurn(turn: number, text: string, simulated?: number): Promise<void> {
    const history = events.flatMap((event) =>
      event.type === 'user' || event.type === 'assistant' ? { role: event.type, content: event.text } : [],
    );
    events.push({ type: 'user', turn, text, simulated });
    await conversation.answer({
      number: turn,
      userMessage: text,
      history,
      say: (said) => void (said.trim() && events.push({ type: 'assistant', turn, text: said })),
      call: async (name, args) => (await dispatcher.call('model', turn, name, args)).shown,
      report: (name, args, result) => dispatcher.record({ type: 'tool', turn, actor: 'model', name, args, result }),
    });
    course.whyCallsUnknown = conversation.whyCallsUnknown?.();
    if (events.at(-1)?.type !== 'assistant') throw new AppFailure('reply', 'Expected a reply, and it was empty.');
    await dispatcher.probe(turn);
  }

  async function componentTurn(turn: number, { tool, args, forEach }: Component): Promise<void> {
    const found = forEach ? lookUp(forEach, events) : [undefined];
    const items = found.length === 1 ? found.flat() : found;
    if (items.length === 0) throw new AppFailure('forEach', `Expected a list to call ${tool} for, and it is empty.`);
    // Resolved anew for each call, since the one before may have moved a state version on.
    for (const item of items) await dispatcher.call('component', turn, tool, resolve(args, events, { item }));
  }

  for (const { user, component, simulate } of script.steps) {
    if (user !== undefined) await userTurn(++course.turn, resolveText(user, events));
    if (component) await componentTurn(++course.turn, component);
    for (let said = 0; simulate && said < simulate.maxTurns; said++) {
      const text = await cast.simulate(simulate, said === 0);
      if (text === undefined) break;
      await userTurn(++course.turn, text, said + 1);
    }
  }
}
