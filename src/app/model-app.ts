import { AppFailure } from '../errors.js';
import { asText, parseJson } from '../json.js';
import type { Message, Model } from '../model/model.js';
import type { Contract } from '../records/contract.js';
import { splitReasoning } from '../records/inline-reasoning.js';
import type { AppOfType } from '../suite/schema/app.js';
import { expand } from '../suite/variables.js';
import { cannedToolbox } from '../tools/canned.js';
import { SharedToolbox } from '../tools/shared-toolbox.js';
import type { AppAdapter, AppEnvironment, Conversation, Opening } from './app.js';
import { toolAliases } from './tool-aliases.js';

interface ModelApp {
  model: Model;
  instructions: string[];
  contract?: Contract;
  maxRequestsPerTurn: number;
}

/** The instructions come first and the user's profile after, so that all cases share a prefix. */
export function openingMessages(instructions: (string | undefined)[], { context, history }: Opening): Message[] {
  const messages: Message[] = [];
  const prompt = instructions.filter(Boolean).join('\n\n');
  if (prompt) messages.push({ role: 'system', text: prompt, endsSharedPrefix: true });
  if (context !== undefined) messages.push({ role: 'system', text: `About the user:\n${asText(context)}` });
  return [...messages, ...history.map(({ role, content }) => ({ role, text: content }))];
}

function modelConversation(
  { model, instructions, contract, maxRequestsPerTurn }: ModelApp,
  opening: Opening,
): Conversation {
  const messages = openingMessages([...instructions, contract?.instructions], opening);
  const aliases = toolAliases(contract?.tools.map(({ name }) => name) ?? []);
  const names = new Map([...aliases].map(([name, alias]) => [alias, name]));
  const tools = contract?.tools.map((tool) => ({ ...tool, name: aliases.get(tool.name) ?? tool.name }));
  return {
    async answer(turn) {
      messages.push({ role: 'user', text: turn.userMessage });
      for (let requests = 0; requests < maxRequestsPerTurn; requests++) {
        const reply = await model.respond({ messages, tools });
        messages.push({ role: 'model', reply });
        for (const { reasoning, answer } of reply.texts.map(splitReasoning)) {
          if (reasoning) turn.think(reasoning);
          turn.say(answer);
        }
        if (reply.calls.length === 0) return;
        // One after the other, so that a stateful server sees the same order in every run.
        for (const [index, { id, name, arguments: json }] of reply.calls.entries()) {
          const text = await turn.call(names.get(name) ?? name, parseJson(json || '{}') ?? json, index > 0);
          messages.push({ role: 'tool', callId: id, text });
        }
      }
      const expected = `Expected a reply within ${maxRequestsPerTurn} requests (budget.maxRequestsPerTurn)`;
      throw new AppFailure('loop', `${expected}, and the model was still calling tools.`);
    },
  };
}

/** An app that is a model, its instructions and its tools. The model decides its own calls. */
export function modelApp(app: AppOfType<'model'>, environment: AppEnvironment): AppAdapter {
  const { root: cwd, instructions, maxRequestsPerTurn, deadline } = environment;
  const shared = new SharedToolbox();
  return {
    async openToolbox(variables) {
      if (!app.mcp) return app.tools && cannedToolbox(app.tools, app.errorCodePath);
      const { mcpToolbox } = await import('../tools/mcp.js');
      const options = { app, settings: expand(app.mcp, variables), cwd, deadline };
      return app.mcp.reuse ? shared.borrow(() => mcpToolbox(options)) : mcpToolbox(options);
    },
    open: ({ model, toolbox }, opening) =>
      modelConversation(
        { model: model as Model, instructions, contract: toolbox?.catalog.contract, maxRequestsPerTurn },
        opening,
      ),
    close: () => shared.close(),
  };
}
