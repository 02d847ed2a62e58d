# Tags the version in package.json, and moves its major tag. Start it by hand on main.
name: Release

on: workflow_dispatch

permissions:
  contents: read

concurrency: release

jobs:
  verify:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - name: Let this user make the network namespace that confines act
        run: sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
      - name: Run every check, among them that dist/ is a clean build of the source
        run: .ci/run

  # Apart from the job above, so that no dependency runs beside a token that can write.
  tag:
    needs: verify
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write # creates the release and the tags
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: scripts/release.sh
        env:
          GH_TOKEN: ${{ github.token }}
