- id: quorate
  name: quorate
  description: Refuses a commit that would wreck a quorum database.
  entry: ci/pre-commit --fetch
  language: script
  # Objects refer to each other across files, and a deleted file has no name to pass.
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
