# Written by `driftboard init`. `driftboard init --workflows` writes it anew, over any edits.
name: gate

on:
  pull_request:
    types: [opened, reopened, synchronize, labeled, unlabeled]

permissions: {}

concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  gate:
    name: gate
    runs-on: ubuntu-latest # never an in-house runner, since a stranger can open a pull request
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
          fetch-depth: 0
      - name: Require a source for driftboard
        run: |
          if ! grep -Eqs '^(driftboard *@|\.)' .github/driftboard-source.txt; then
            echo '::error::.github/driftboard-source.txt does not say where to install driftboard from.' \
              'Run "driftboard init --workflows --install-from URL", and commit that file.'
            exit 2
          fi
      - uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
        with:
          python-version: "3.11"
      - name: Install driftboard
        run: |
          python -m venv "$RUNNER_TEMP/driftboard"
          "$RUNNER_TEMP/driftboard/bin/pip" install --quiet --requirement .github/driftboard-source.txt
          echo "$RUNNER_TEMP/driftboard/bin" >> "$GITHUB_PATH"
      - name: Gate the changed experiments
        env:
          ALLOW: ${{ contains(github.event.pull_request.labels.*.name, 'allow-changes') && 'yes' || '' }}
        # The checkout is the pull request merged into its base, so the first parent is the base branch.
        run: driftboard ci gate --base 'HEAD^1' ${ALLOW:+--allow-changes} >> "$GITHUB_STEP_SUMMARY"
