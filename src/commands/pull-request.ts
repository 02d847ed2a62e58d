/** Events whose checkout can hold code that nobody has reviewed. */
const PULL_REQUEST_EVENT = /^(pull_request.*|merge_group)$/;

/** Why nothing may be spent here, if that is so. `instead` names the free alternative. */
export function whyPaidRunIsBlocked(instead: string): string | undefined {
  const event = process.env.GITHUB_EVENT_NAME ?? '';
  if (!PULL_REQUEST_EVENT.test(event)) return undefined;
  return `A paid run never runs pull-request code, and this is a ${event} event. ${instead}`;
}
