name: Quorate
description: Refuses changes that would wreck etcd, ZooKeeper, ClickHouse Keeper or CockroachDB on Kubernetes.
inputs:
  paths:
    description: Files and folders, one on each line.
    default: .
  base:
    description: The Git ref to compare with. auto finds the target branch.
    default: auto
  fail-on:
    description: error, warning or never.
    default: error
  policy:
    description: The policy file, if it is not the nearest .quorate.yaml.
    default: ""
  values:
    description: Values files for charts that nothing in the repository installs, one on each line.
    default: ""
  set:
    description: KEY=VALUE for the same charts, one on each line.
    default: ""
  exclude:
    description: Patterns of files to leave out, one on each line.
    default: ""
  fetch:
    description: Whether to pull pinned remote charts and bases.
    default: "true"
  releases:
    description: The address to download Quorate's releases from, if not the Action's own repository. none builds Quorate instead.
    default: ""
  upload-sarif:
    description: Whether to send the findings to code scanning, which needs the permissions security-events, contents and, in a private repository, actions.
    default: "false"
outputs:
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.lint.outputs.sarif }}
  markdown:
    description: The path of the job summary, which also serves as a comment.
    value: ${{ steps.lint.outputs.markdown }}
runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      run: '"$GITHUB_ACTION_PATH/run" locate'
    - id: restore
      if: ${{ steps.locate.outputs.key }}
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ steps.locate.outputs.folder }}
    - id: install
      shell: bash
      run: '"$GITHUB_ACTION_PATH/run" install'
      env:
        QUORATE_RELEASES: ${{ inputs.releases || github.action_repository && format('{0}/{1}/releases/download', github.server_url, github.action_repository) }}
    # Before the lint, whose refusal would skip it.
    - if: ${{ steps.locate.outputs.key && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ steps.locate.outputs.folder }}
    - id: lint
      shell: bash
      run: '"$GITHUB_ACTION_PATH/run" lint'
      env:
        QUORATE_PATHS: ${{ inputs.paths }}
        QUORATE_BASE: ${{ inputs.base }}
        QUORATE_FAIL_ON: ${{ inputs.fail-on }}
        QUORATE_POLICY: ${{ inputs.policy }}
        QUORATE_VALUES: ${{ inputs.values }}
        QUORATE_SET: ${{ inputs.set }}
        QUORATE_EXCLUDE: ${{ inputs.exclude }}
        QUORATE_FETCH: ${{ inputs.fetch }}
    - if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.lint.outputs.sarif }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.lint.outputs.sarif }}
        category: quorate
