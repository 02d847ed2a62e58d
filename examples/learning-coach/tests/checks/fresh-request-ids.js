/** The server answers a repeated request id from memory, so the second write would silently be lost. */
export default function freshRequestIds({ calls }) {
  const seen = new Set();
  for (const { name, args, turn } of calls.filter((call) => call.args.requestId)) {
    if (seen.has(args.requestId)) {
      return { pass: false, turn, reason: `Expected a new requestId, and ${name} repeats ${args.requestId}.` };
    }
    seen.add(args.requestId);
  }
  return true;
}
