# Validates the config, cases and rubrics of a pull request. It is free, needs no secret, and works for forks.
name: Golden cases (free checks)

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: org/golden-eval-action@v1
