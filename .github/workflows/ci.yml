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

  # The suites of Keeper and CockroachDB on the real servers, which the lab cannot have.
  real-engines:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        suite: [keeper, cockroachdb]
    env:
      QUORATE_IMAGE: localhost/quorate:ci
      QUORATE_KEEPER_IMAGES: clickhouse/clickhouse-keeper:25.8.11.66 clickhouse/clickhouse-keeper:25.11.2.24
      QUORATE_COCKROACHDB_IMAGES: cockroachdb/cockroach:v25.4.3 cockroachdb/cockroach:v26.2.2
      SUITE: ${{ matrix.suite }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: ./quorate --version && docker build --file webhook/Dockerfile --tag "$QUORATE_IMAGE" .
      - run: kind create cluster --wait 5m && kind load docker-image "$QUORATE_IMAGE"
      - run: KUBECONFIG=$HOME/.kube/config ci/e2e "$SUITE"
