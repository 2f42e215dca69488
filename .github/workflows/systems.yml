name: Systems

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        # On Windows this is Git's, which also puts `cat` and its like on the PATH for the tests' gates.
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - id: setup
        run: npm run setup && npx playwright install chromium
      - run: npm test
      - if: ${{ !cancelled() && steps.setup.outcome == 'success' }}
        run: npm run test:long -- kills
      - if: ${{ !cancelled() && steps.setup.outcome == 'success' }}
        run: npm run test:packages
