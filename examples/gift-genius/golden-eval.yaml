# Set OPENAI_EVAL_API_KEY, then: golden-eval check (free) and golden-eval run.
app:
  model: gpt-6.2-sol
  instructions: [prompts/system.md]
judge:
  model: gpt-6.2-sol
defaults:
  rubric: gift-basic-v1
  safety: { rubric: gift-safety-v1 }
budget:
  maxUsd: 2
  maxRequests: 40
