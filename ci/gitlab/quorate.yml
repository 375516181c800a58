# Include this file, and set QUORATE_REPOSITORY and QUORATE_REF. docs/pipelines.md lists the other variables.
quorate:
  stage: test
  image: condaforge/miniforge3
  variables:
    GIT_DEPTH: "0"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    - mamba create --yes --quiet --prefix /tmp/tools --channel conda-forge openjdk=17 maven kubernetes-helm kustomize
    - export PATH="/tmp/tools/bin:$PATH"
  script:
    - quorate=$(mktemp -d)
    - git -c advice.detachedHead=false clone --quiet --depth=1 "--branch=${QUORATE_REF:?}" -- "${QUORATE_REPOSITORY:?}" "$quorate"
    - '"$quorate/ci/lint-change" --report=gitlab=quorate-quality.json --report=junit=quorate-junit.xml --report=markdown=quorate.md'
  artifacts:
    when: always
    paths: [quorate.md]
    reports:
      codequality: quorate-quality.json
      junit: quorate-junit.xml
