# This project's own golden run: the gift example against a real model, through the action in this checkout.
# It needs the secret OPENAI_EVAL_API_KEY, and for the schedule the variable OPENAI_DIALOG_EVAL_ENABLED.
name: Golden run

on:
  schedule:
    - cron: "35 4 * * *"
  workflow_dispatch:
    inputs:
      accept-baseline:
        description: Accept lower scores and known failures. Type true for all cases, ids separated by commas, or both
        type: string

permissions:
  contents: read

concurrency: golden-eval

jobs:
  golden:
    if: github.event_name != 'schedule' || vars.OPENAI_DIALOG_EVAL_ENABLED == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    environment: golden-eval
    permissions:
      contents: read
      actions: read # finds the baseline in earlier runs' artifacts
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./
        with:
          config: examples/gift-genius/golden-eval.yaml
          api-key: ${{ secrets.OPENAI_EVAL_API_KEY }}
          enabled: ${{ vars.OPENAI_DIALOG_EVAL_ENABLED }}
          max-usd: ${{ vars.GOLDEN_EVAL_MAX_USD }}
          accept-baseline: ${{ inputs.accept-baseline }}
