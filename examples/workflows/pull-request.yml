# Validates a pull request's suite, and replays the last accepted run against its tools and checks.
# It is free, needs no secret, and works for forks.
name: Golden cases (free checks)

on: pull_request

permissions:
  contents: read
  actions: read # finds the recording in earlier runs' artifacts

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # If the app has an MCP server, install what it needs here.
      - uses: org/golden-eval-action@v1
