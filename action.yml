name: Assay review
description: Reviews a pull request, and posts each finding once.
branding:
  icon: check-square
  color: purple

inputs:
  mode:
    description: '"review" reads the pull request and runs none of its code. "gates" runs its tests, linters and scanners, and takes no key.'
    default: review
  pull-request:
    description: A number or a URL. By default, the pull request of the event.
    default: ${{ github.event.pull_request.number }}
  token:
    description: Reads the pull request, and posts the review.
    default: ${{ github.token }}
  post:
    description: '"false" leaves the pull request alone, and annotates the job instead.'
    default: 'true'
  model:
    description: PROVIDER/ID, or "none" for the static checks only. By default, the first provider that has a key.
    default: ''
  effort:
    description: quick, standard or thorough. By default standard.
    default: ''
  max-cost:
    description: The spending cap, in US dollars. By default 5.
    default: ''
  types:
    description: Whether to run the TypeScript and Python type checkers, true or false.
    default: 'true'
  rules:
    description: Rules to run in place of the reviewers, one a line.
    default: ''
  gate-results:
    description: Results from other jobs, one NAME=RESULT a line.
    default: ''
  fail-on:
    description: The least severity that fails the step. One of critical, warning and suggestion.
    default: warning
  auto-merge:
    description: '"true" merges a pull request whose posted review is ready to merge.'
    default: 'false'
  cache:
    description: '"false" keeps nothing between pushes, so every answer is paid for again.'
    default: 'true'

outputs:
  verdict:
    description: pass, conditional, incomplete or fail. Empty if the review could not run.
    value: ${{ steps.assay.outputs.verdict }}
  merge-ready:
    description: '"true" only for a full review that passed, with every gate passed and no earlier fix still owed.'
    value: ${{ steps.assay.outputs.merge-ready }}
  commit:
    description: The commit that was reviewed.
    value: ${{ steps.assay.outputs.commit }}
  gate-results:
    description: The gates' results, for another job's input of the same name.
    value: ${{ steps.assay.outputs.gate-results }}
  json-file:
    description: The path of the result as JSON.
    value: ${{ steps.assay.outputs.json-file }}
  markdown-file:
    description: The path of the report.
    value: ${{ steps.assay.outputs.markdown-file }}
  sarif-file:
    description: The path of the result as SARIF.
    value: ${{ steps.assay.outputs.sarif-file }}

runs:
  using: composite
  steps:
    # Never cached: a job that runs the branch's code can write to the cache, and this runs beside the keys.
    - id: install
      name: Install Assay
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/install-action.js"

    # The databases alone. settings.json can name a command to run, and a server to send keys to.
    - id: restore
      name: Restore earlier answers
      if: inputs.cache == 'true' && inputs.mode == 'review'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/assay-home/*.db*
        key: assay-${{ steps.install.outputs.version }}-${{ github.job }}-${{ inputs.pull-request }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: assay-${{ steps.install.outputs.version }}-${{ github.job }}-${{ inputs.pull-request }}-

    - id: assay
      name: Run Assay
      shell: bash
      env:
        ASSAY_ACTION_INPUTS: ${{ toJSON(inputs) }}
        ASSAY_HOME: ${{ runner.temp }}/assay-home
        ASSAY_KEYCHAIN: 'off'
        ASSAY_NODE: ${{ steps.install.outputs.node }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: exec "$ASSAY_NODE" "$GITHUB_ACTION_PATH/src-main/hosts/cli/main.ts" github-action

    # Also after a failing verdict or a cancel, which is when the next push needs it most.
    - name: Save the answers
      if: always() && steps.restore.outcome == 'success'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/assay-home/*.db*
        key: ${{ steps.restore.outputs.cache-primary-key }}
