# Include this file, and set QUORATE_REPOSITORY and QUORATE_REF. docs/pipelines.md lists the other variables.
quorate:
  stage: test
  image: condaforge/miniforge3
  variables:
    GIT_DEPTH: "0"
  rules:
    - if: $CI_COMMIT_BRANCH
  before_script:
    - mamba create --yes --quiet --prefix /tmp/tools --channel conda-forge openjdk=17 maven kubernetes-helm kustomize curl jq
    - export PATH="/tmp/tools/bin:$PATH"
  script:
    - quorate=$(mktemp -d)
    - git -c advice.detachedHead=false clone --quiet --depth=1 "--branch=${QUORATE_REF:?}" -- "${QUORATE_REPOSITORY:?}" "$quorate"
    - '"$quorate/ci/gitlab/run" --report=gitlab=quorate-quality.json --report=junit=quorate-junit.xml --report=markdown=quorate.md'
  artifacts:
    when: always
    paths: [quorate.md]
    reports:
      codequality: quorate-quality.json
      junit: quorate-junit.xml

# Once a merge request has a pipeline of its own, GitLab gates on that one alone, and the branch's tests stop counting.
# It makes no pipeline for jobs in .pre only, so this job joins the project's merge request pipelines and never starts one.
quorate-merge-request:
  extends: quorate
  stage: .pre
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
