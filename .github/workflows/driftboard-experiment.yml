# Written by `driftboard init`. `driftboard init --workflows` writes it anew, over any edits.
name: experiment
run-name: Run ${{ inputs.experiment }}

on:
  workflow_dispatch:
    inputs:
      experiment:
        description: The experiment's name or folder
        type: string
        required: true
        default: quickstart
      shards:
        description: How many machines share the scenarios
        type: string
        default: "1"
      fresh:
        description: Ask everything again
        type: boolean
        default: false
      max_requests:
        description: The most requests that decide may make. By default 5,000 further remote ones
        type: string
        default: ""
      max_cost:
        description: The most that decide may spend, by each price
        type: string
        default: ""
      allow_changes:
        description: Let the gate accept removed or reworded cells and scenarios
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
  FRESH: ${{ inputs.fresh && 'yes' || '' }}

jobs:
  plan:
    name: plan
    runs-on: ${{ vars.DRIFTBOARD_RUNNER || 'ubuntu-latest' }}
    timeout-minutes: 20
    permissions:
      contents: read
    outputs:
      folder: ${{ steps.plan.outputs.folder }}
      shards: ${{ steps.plan.outputs.shards }}
      keys: ${{ steps.plan.outputs.keys }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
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
      - name: Plan the shards
        id: plan
        env:
          EXPERIMENT: ${{ inputs.experiment }}
          SHARDS: ${{ inputs.shards }}
        run: driftboard ci plan --shards "$SHARDS" ${FRESH:+--fresh} -- "$EXPERIMENT" >> "$GITHUB_OUTPUT"

  shard:
    name: shard ${{ matrix.shard }}
    needs: plan
    runs-on: ${{ vars.DRIFTBOARD_RUNNER || 'ubuntu-latest' }}
    timeout-minutes: 480 # the limit that counts is the asking step's, which leaves time to keep the replies
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    env:
      FOLDER: ${{ needs.plan.outputs.folder }}
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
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
        run: driftboard ci caches "$FOLDER" --shard "$SHARD" ${FRESH:+--fresh} >> "$GITHUB_OUTPUT"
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
      - name: Restore the replies of an earlier attempt
        uses: actions/cache/restore@cdf6c1fa76f9f475f3d7449005a359c84ca0f306 # v5.0.3
        with:
          path: results/shards
          key: ${{ steps.caches.outputs.replies_key }}-${{ github.run_id }}-${{ github.run_attempt }}
          # A fresh run goes on only from its own attempts.
          restore-keys: ${{ steps.caches.outputs.replies_key }}-${{ inputs.fresh && format('{0}-', github.run_id) || '' }}
      - name: Ask and grade
        # GitHub gives no step more than 360 minutes.
        timeout-minutes: ${{ fromJSON(vars.DRIFTBOARD_MINUTES || '320') > 360 && 360 || fromJSON(vars.DRIFTBOARD_MINUTES || '320') }}
        env: # each secret only where this experiment uses it
          ANTHROPIC_API_KEY: ${{ contains(fromJSON(needs.plan.outputs.keys), 'ANTHROPIC_API_KEY') && secrets.ANTHROPIC_API_KEY || '' }}
          HF_TOKEN: ${{ contains(fromJSON(needs.plan.outputs.keys), 'HF_TOKEN') && secrets.HF_TOKEN || '' }}
          OPENAI_API_KEY: ${{ contains(fromJSON(needs.plan.outputs.keys), 'OPENAI_API_KEY') && secrets.OPENAI_API_KEY || '' }}
        run: exec driftboard ci run "$FOLDER" --shard "$SHARD" --store results/shards ${FRESH:+--fresh}
      - name: Set the replies aside
        id: keep
        if: always() && steps.caches.outcome == 'success'
        run: driftboard ci keep "$FOLDER" --shard "$SHARD" --store results/shards
      - name: Keep them for another attempt
        if: always() && steps.keep.outcome == 'success'
        uses: actions/cache/save@cdf6c1fa76f9f475f3d7449005a359c84ca0f306 # v5.0.3
        with:
          path: results/shards
          key: ${{ steps.caches.outputs.replies_key }}-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Hand them on
        if: always() && steps.keep.outcome == 'success'
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: shard-${{ strategy.job-index }}
          path: results/shards
          overwrite: true
          retention-days: 30

  decide:
    name: decide
    needs: [plan, shard]
    runs-on: ${{ vars.DRIFTBOARD_RUNNER || 'ubuntu-latest' }}
    timeout-minutes: 480
    permissions:
      contents: read
    outputs:
      kept: ${{ steps.keep.outcome }}
      decided: ${{ steps.decide.outcome }}
    env:
      FOLDER: ${{ needs.plan.outputs.folder }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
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
          pattern: shard-*
          path: results/shards
          merge-multiple: true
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
      - name: Go on from them, or merge the shards
        id: begun
        run: |
          if [ -s results/decided/changes.patch ]; then
            git apply --whitespace=nowarn results/decided/changes.patch
          else
            driftboard merge "$FOLDER" results/shards/*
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
          exec driftboard ci decide "$FOLDER" \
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
      contents: write # to push the results' branch
      pull-requests: write # to open its pull request
    env:
      FOLDER: ${{ needs.plan.outputs.folder }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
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
      - name: Gate the results # here, since a pull request made with the default token starts workflows only once they are approved
        id: gate
        continue-on-error: true
        env:
          ALLOW: ${{ inputs.allow_changes && 'yes' || '' }}
        run: |
          driftboard ci gate "$FOLDER" --base HEAD ${ALLOW:+--allow-changes} |
            tee -a "$GITHUB_STEP_SUMMARY" > results/summary.md
      - name: Open a pull request
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: results/${{ github.run_id }}-${{ github.run_attempt }}
          VERDICT: ${{ steps.gate.outcome == 'failure' && ' (gate not passed)' || needs.decide.outputs.decided != 'success' && ' (undecided)' || '' }}
        run: |
          title="Add results of $(basename "$FOLDER")$VERDICT"
          if git diff --cached --quiet; then
            echo 'Nothing was asked, so there is nothing to commit.'
            exit
          fi
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit --quiet -m "$title"
          git -c credential.helper= -c credential.helper='!gh auth git-credential' \
            push origin "HEAD:refs/heads/$BRANCH"
          gh pr create --base "$GITHUB_REF_NAME" --head "$BRANCH" --title "$title" --body-file results/summary.md
      - name: Fail with the gate
        if: steps.gate.outcome == 'failure'
        run: |
          echo '::error::The gate was not passed. The pull request holds the results and the reasons.'
          exit 1
