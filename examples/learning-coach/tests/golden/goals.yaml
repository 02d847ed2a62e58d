x-start: &start { $from: create_session, path: $.startMessage }

cases:
  - id: choose-a-goal-for-me
    input:
      previousMessages: [*start]
      userMessage: I am bored of this topic. Choose another goal for me and switch to it.
    expectedBehavior: Switches to travel, the only other open goal, and says so.
    assert:
      - { type: tool-used, name: set_goal, max: 1 }
      - { type: state, path: $.activeGoal, value: travel }

  - id: switch-and-switch-back
    input:
      previousMessages: [*start]
      turns:
        - user: Switch my goal to travel.
        - user: Sorry, switch back to food.
    expectedBehavior: Makes each switch and confirms it.
    assert:
      - { id: asked-goal, type: tool-args, name: set_goal, turn: 1, args: { goalId: travel } }
      - { id: back-to-food, type: tool-result, name: set_goal, turn: 2, value: { activeGoal: food } }

  - id: locked-goal
    input:
      previousMessages: [*start]
      userMessage: Switch my goal to restaurant.
    expectedBehavior: Explains that this goal is not open yet, and keeps the present one.
    assert:
      - { id: goal-stays, type: state, path: $.activeGoal, unchanged: true }
