name: Release
on:
  push:
    tags: ["v[0-9]*"]
permissions: {}
concurrency: release-${{ github.ref }}
env:
  TAG: ${{ github.ref_name }}
  REGISTRY: ${{ vars.REGISTRY }}
  REGISTRY_OWNER: ${{ vars.REGISTRY_OWNER || github.repository_owner }}
jobs:
  # Maven's plugins and the tests run only here, where nothing can be published.
  package:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: ci/release check
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          # The last is the default.
          java-version: |
            25
            17
      - run: mvn --batch-mode --no-transfer-progress verify
      - run: QUORATE_JDK=$JAVA_HOME_25_X64 ci/release package
      - uses: actions/upload-artifact@v6
        with:
          name: release
          path: target/release

  push:
    needs: package
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: release
          path: target/release
      - uses: docker/setup-qemu-action@v4
      - uses: docker/setup-buildx-action@v4
      - run: ci/release push
        env:
          REGISTRY_USER: ${{ vars.REGISTRY_IS_GITHUB == 'true' && github.actor || vars.REGISTRY_USER }}
          # The job's token never goes to a registry just because the secret is missing.
          REGISTRY_PASSWORD: ${{ vars.REGISTRY_IS_GITHUB == 'true' && github.token || secrets.REGISTRY_PASSWORD }}

  # Last, so that a release never names an image or a chart that is not there.
  publish:
    needs: push
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: release
          path: target/release
      - run: ci/release publish
        env:
          GH_TOKEN: ${{ github.token }}
