# Written by `driftboard init`. `driftboard init --workflows` writes it anew, over any edits.
name: settle
run-name: Settle ${{ inputs.experiment }}

on:
  workflow_dispatch: # on a pull request's branch. It runs that branch's code with the secrets, so read it first
    inputs:
      experiment:
        description: The name or folder of the experiment that the gate could not decide
        type: string
        required: true
      base:
        description: The pull request's base branch. By default the repository's default branch
        type: string
        default: ""
      max_requests:
        description: The most requests that decide may make. By default 5,000 further remote ones
        type: string
        default: ""
      max_cost:
        description: The most that decide may spend, by each price
        type: string
        default: ""
      allow_changes:
        description: Accept removed or reworded cells and scenarios
        type: boolean
        default: false

permissions: {}

concurrency:
  group: experiment-${{ github.ref }}-${{ inputs.experiment }}
  cancel-in-progress: false

defaults:
  run:
    shell: bash

env:
  BASE: ${{ inputs.base || github.event.repository.default_branch }}
  ALLOW: ${{ inputs.allow_changes && 'yes' || '' }}

jobs:
  plan:
    name: plan
    runs-on: ${{ vars.DRIFTBOARD_RUNNER || 'ubuntu-latest' }}
    timeout-minutes: 20
    permissions:
      contents: read
    outputs:
      folder: ${{ steps.plan.outputs.folder }}
      keys: ${{ steps.plan.outputs.keys }}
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
      - name: Find the experiment
        id: plan
        env:
          EXPERIMENT: ${{ inputs.experiment }}
        run: |
          if [ "$GITHUB_REF_NAME" = "$BASE" ]; then
            echo '::error::Under "Use workflow from", choose the branch of the pull request.'
            exit 2
          fi
          driftboard ci plan --base "origin/$BASE" -- "$EXPERIMENT" >> "$GITHUB_OUTPUT"

  decide:
    name: decide
    needs: plan
    runs-on: ${{ vars.DRIFTBOARD_RUNNER || 'ubuntu-latest' }}
    timeout-minutes: 480
    permissions:
      contents: read
    outputs:
      kept: ${{ steps.keep.outcome }}
    env:
      FOLDER: ${{ needs.plan.outputs.folder }}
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
      - name: Name the caches
        id: caches
        run: driftboard ci caches "$FOLDER" >> "$GITHUB_OUTPUT"
      - name: Restore the engine
        id: engine
        if: steps.caches.outputs.engine_key
        uses: actions/cache/restore@cdf6c1fa76f9f475f3d7449005a359c84ca0f306 # v5.0.3
        with:
          path: ${{ steps.caches.outputs.engine_folder }}
          key: ${{ steps.caches.outputs.engine_key }}
      - name: Compile the engine for this CPU
        id: compile
        if: steps.caches.outputs.engine_key && steps.engine.outputs.cache-hit != 'true'
        continue-on-error: true # the portable engine still gives verdicts
        run: driftboard engine --build
      - name: Cache the engine
        if: steps.compile.outcome == 'success'
        uses: actions/cache/save@cdf6c1fa76f9f475f3d7449005a359c84ca0f306 # v5.0.3
        with:
          path: ${{ steps.caches.outputs.engine_folder }}
          key: ${{ steps.caches.outputs.engine_key }}
      - name: Cache the models
        if: steps.caches.outputs.models_key && runner.environment == 'github-hosted'
        uses: actions/cache@cdf6c1fa76f9f475f3d7449005a359c84ca0f306 # v5.0.3
        with:
          path: |
            ~/.cache/driftboard/models
            ~/.cache/huggingface/hub
          key: ${{ steps.caches.outputs.models_key }}
      - name: Restore the trials of an earlier attempt
        uses: actions/cache/restore@cdf6c1fa76f9f475f3d7449005a359c84ca0f306 # v5.0.3
        with:
          path: results/decided
          key: ${{ steps.caches.outputs.replies_key }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: ${{ steps.caches.outputs.replies_key }}-${{ github.run_id }}-
      - name: Go on from them
        id: begun
        run: |
          if [ -s results/decided/changes.patch ]; then
            git apply --whitespace=nowarn results/decided/changes.patch
          fi
      - name: Decide
        id: decide
        # GitHub gives no step more than 360 minutes.
        timeout-minutes: ${{ fromJSON(vars.DRIFTBOARD_MINUTES || '320') > 360 && 360 || fromJSON(vars.DRIFTBOARD_MINUTES || '320') }}
        env: # each secret only where this experiment uses it
          ANTHROPIC_API_KEY: ${{ contains(fromJSON(needs.plan.outputs.keys), 'ANTHROPIC_API_KEY') && secrets.ANTHROPIC_API_KEY || '' }}
          HF_TOKEN: ${{ contains(fromJSON(needs.plan.outputs.keys), 'HF_TOKEN') && secrets.HF_TOKEN || '' }}
          OPENAI_API_KEY: ${{ contains(fromJSON(needs.plan.outputs.keys), 'OPENAI_API_KEY') && secrets.OPENAI_API_KEY || '' }}
          MAX_REQUESTS: ${{ inputs.max_requests }}
          MAX_COST: ${{ inputs.max_cost }}
        run: |
          exec driftboard ci decide "$FOLDER" --base "origin/$BASE" ${ALLOW:+--allow-changes} \
            ${MAX_REQUESTS:+"--max-requests=$MAX_REQUESTS"} ${MAX_COST:+"--max-cost=$MAX_COST"} >> "$GITHUB_STEP_SUMMARY"
      - name: Set the results aside
        id: keep
        if: always() && steps.begun.outcome == 'success'
        run: |
          mkdir -p results/decided
          git add -- "$(dirname "$FOLDER")"
          git diff --cached --binary > results/decided/changes.patch
      - name: Keep them for another attempt
        if: always() && steps.keep.outcome == 'success'
        uses: actions/cache/save@cdf6c1fa76f9f475f3d7449005a359c84ca0f306 # v5.0.3
        with:
          path: results/decided
          key: ${{ steps.caches.outputs.replies_key }}-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Hand them on
        if: always() && steps.keep.outcome == 'success'
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: decided
          path: results/decided
          overwrite: true
          retention-days: 30

  results:
    name: results
    needs: [plan, decide]
    if: always() && needs.decide.outputs.kept == 'success' # what was paid for is kept, decided or not
    runs-on: ${{ vars.DRIFTBOARD_RUNNER || 'ubuntu-latest' }}
    timeout-minutes: 120
    permissions:
      contents: write # to add the trials to the branch
    env:
      FOLDER: ${{ needs.plan.outputs.folder }}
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
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: decided
          path: results/decided
          merge-multiple: true
      - name: Take the results
        run: git apply --index --allow-empty --whitespace=nowarn results/decided/changes.patch
      - name: Add the trials to the branch
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: ${{ github.ref_name }}
        run: |
          title="Add further trials of $(basename "$FOLDER")"
          if git diff --cached --quiet; then
            echo 'Nothing was asked, so there is nothing to commit.'
            exit
          fi
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit --quiet -m "$title"
          git rebase --quiet --onto "origin/$BRANCH" HEAD^ # it may have moved since the start
          git -c credential.helper= -c credential.helper='!gh auth git-credential' \
            push origin "HEAD:refs/heads/$BRANCH"
      - name: Gate the results
        run: driftboard ci gate "$FOLDER" --base "origin/$BASE" ${ALLOW:+--allow-changes} >> "$GITHUB_STEP_SUMMARY"
