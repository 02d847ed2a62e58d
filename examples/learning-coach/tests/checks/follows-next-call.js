/** When a result has a `nextCall`, that call is the very next thing that the model does. */
export default function followsNextCall({ events }) {
  const acts = events.filter(({ type, actor }) => type === 'assistant' || actor === 'model');
  for (const [index, { result, turn }] of acts.entries()) {
    const wanted = result?.value.nextCall;
    if (!wanted) continue;
    const next = acts[index + 1];
    if (next.name !== wanted.tool || Object.entries(wanted.args).some(([key, value]) => next.args[key] !== value)) {
      const did = next.name ? `called ${next.name}(${JSON.stringify(next.args)})` : 'spoke first';
      return { pass: false, turn, reason: `Expected the prescribed call of ${wanted.tool}, and the model ${did}.` };
    }
  }
  return true;
}
