name: CI
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  # The steps of .ci/run. The lab needs cgroup v1, which GitHub's own runners lack, so its suites run only if the
  # variable LAB_RUNNER names a runner that has it.
  checks:
    runs-on: ${{ vars.LAB_RUNNER || 'ubuntu-latest' }}
    timeout-minutes: 45
    container:
      image: debian:12
      options: --privileged
    defaults:
      run:
        shell: bash
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git maven openjdk-17-jdk-headless
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ci/install
      - run: mvn --batch-mode --no-transfer-progress verify
      - if: ${{ vars.LAB_RUNNER }}
        run: ci/e2e
      - if: ${{ !vars.LAB_RUNNER }}
        run: ci/e2e chart programs release shellcheck
