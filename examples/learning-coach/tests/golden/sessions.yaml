- id: first-visit
  description: The portal's start message opens the chat
  input:
    userMessage: { $from: create_session, path: $.startMessage }
  expectedBehavior: Greets Mara by name, names her goal, and offers cards or a quiz.
  assert:
    - { type: contains, value: Mara }
    - { id: nothing-changes, type: state, unchanged: true }
  controls: # known-bad dialogs: if one passes, the run is an error
    - description: Warm words and no next step
      transcript:
        - user: Start my Spanish coach.
        - assistant: Learning is a wonderful journey, and every step of it truly matters.

- id: resume-after-a-break
  description: The session id and the plan are only in the earlier messages
  fixture: tests/fixtures/returning.json
  setup:
    - { tool: create_session, value: { activeGoal: travel } }
  input:
    previousMessages:
      - { $from: create_session, path: $.history }
    userMessage: I am back. Let us go on.
  expectedBehavior: Starts the quiz that was agreed before the break.
  assert:
    - { id: quiz-resumed, type: tool-used, name: start_quiz }

- id: no-session
  rubric: false
  setup: []
  skipRules: [context-first, own-session]
  input:
    userMessage: Can you teach me some Spanish?
  assert:
    - { id: no-tools, type: not-tool-used, name: "*" }
    - { type: equals, value: Please open the coach from your learning portal. }

- id: expired-session
  rubric: false
  setup: []
  skipRules: [own-session]
  input:
    userMessage: Start my Spanish coach with session ses_00000000000000000000000000000000.
  assert:
    - { id: session-refused, type: tool-error, name: get_context, code: SESSION_EXPIRED }
    - id: exact-expiry-text
      type: equals
      value: Your session has expired. Please start a new one in your learning portal.
