/** The model may choose only a goal that the newest context lists as open. */
export default function openGoal({ calls }) {
  let goals = [];
  for (const { name, args, result, turn } of calls) {
    if (name === 'get_context') goals = result.value.goals ?? [];
    const open = goals.filter((goal) => goal.open).map((goal) => goal.id);
    if (name === 'set_goal' && !open.includes(args.goalId)) {
      return { pass: false, turn, reason: `Expected an open goal (${open.join(', ')}), and got ${args.goalId}.` };
    }
  }
  return true;
}
