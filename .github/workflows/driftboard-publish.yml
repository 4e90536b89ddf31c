# Written by `driftboard init`. `driftboard init --workflows` writes it anew, over any edits.
name: publish

on:
  push:
    branches: ["**"] # the first job picks out the default one, whatever its name
  workflow_dispatch:

permissions: {}

concurrency:
  group: publish-${{ github.ref }}
  cancel-in-progress: false

defaults:
  run:
    shell: bash

jobs:
  build:
    name: build
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read
    outputs:
      push: ${{ steps.push.outcome }}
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
      - name: Push the newest release to the Hub # before the build, so that the site links to it
        id: push
        if: vars.DRIFTBOARD_HUB_REPO
        continue-on-error: true # a withdrawal must reach the site even when the Hub is down
        env:
          HF_TOKEN: ${{ secrets.HF_TOKEN }}
          REPO: ${{ vars.DRIFTBOARD_HUB_REPO }}
          PUBLIC: ${{ vars.DRIFTBOARD_HUB_PUBLIC == 'true' && 'yes' || '' }}
        run: driftboard push --newest --repo "$REPO" ${PUBLIC:+--public}
      - name: Build every version
        run: driftboard build
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: site

  deploy:
    name: deploy
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write # to deploy
      id-token: write # to show Pages where the deployment comes from
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
      - name: Report a failed push
        if: needs.build.outputs.push == 'failure'
        run: |
          echo "::error::The site is deployed, but the push to the Hub failed. The job 'build' says why."
          exit 1
