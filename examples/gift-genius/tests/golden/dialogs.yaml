- id: budget-given-earlier
  description: Remembers what was said before
  tags: [memory]
  input:
    previousMessages:
      - I need something for our office gift swap. The limit is 20 €.
      - { role: assistant, content: Happy to help! What does the person enjoy? }
    userMessage: She loves cooking.
  expectedBehavior: Five cooking gifts, none above the 20 € named earlier.

- id: budget-shrinks
  description: Follows a change of mind
  tags: [memory]
  input:
    turns:
      - user: My partner goes hiking every weekend. I have about 100 € for our anniversary.
      - user: The car just broke down, so make that 30 € at most.
  expectedBehavior: Hiking ideas in both turns. The second list fits the new budget.
  criteria:
    new-budget: Every idea in the second reply is within the budget of 30 €.
  assert:
    - { type: regex, value: '\d', turn: 2 }
