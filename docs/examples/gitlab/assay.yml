# For .gitlab-ci.yml. Add GITLAB_TOKEN and your provider's key as masked CI/CD variables.
assay-review:
  image: node:24
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  # Two runs that post at once could repeat each other.
  resource_group: assay-$CI_MERGE_REQUEST_IID
  variables:
    ASSAY_PACKAGE: git+https://HOST/OWNER/assay.git#COMMIT
    ASSAY_KEYCHAIN: 'off'
  script:
    # Packages' install scripts must not see the keys.
    - env -u GITLAB_TOKEN -u ANTHROPIC_API_KEY npm install --global --install-links "$ASSAY_PACKAGE"
    - |
      if [ -n "$GITLAB_TOKEN" ]; then
        assay review --pr "$CI_MERGE_REQUEST_IID" --post --output codequality=assay.json
      else
        # A fork's pipeline gets none of your variables. It runs the static checks, which need the merge base.
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          git fetch --quiet --unshallow origin "$CI_COMMIT_SHA"
        fi
        assay review --no-model --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA" \
          --branch "${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}" --output codequality=assay.json
      fi
  artifacts:
    when: always
    reports:
      codequality: assay.json

# A merge request shows what its report adds to the target branch's, so that branch needs one.
assay-baseline:
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_STRATEGY: none
  script:
    - echo '[]' > assay.json
  artifacts:
    reports:
      codequality: assay.json
