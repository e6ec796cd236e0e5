name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:
    inputs:
      update:
        description: Download the feeds and record today's forecast
        type: boolean
        default: false

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write # to commit the feeds and the history
      pages: read
    env:
      HINDSIGHT_DOWNLOADS: ${{ github.workspace }}/.hindsight-sources
    outputs:
      status: ${{ steps.build.outputs.status }}
      behind: ${{ steps.update.outcome == 'failure' || steps.commit.outcome == 'failure' }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          ref: ${{ github.ref }} # its newest commit, since a run that waited its turn may follow one that pushed
      # This fails until Settings, Pages, Source is "GitHub Actions".
      - id: pages
        uses: actions/configure-pages@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - run: pip install uv==0.14.1 && uv sync --locked --no-dev
      - id: sources
        uses: actions/cache/restore@v6
        with:
          path: .hindsight-sources
          key: sources-${{ hashFiles('forecast/sources/registry.toml') }}-
          restore-keys: sources-${{ hashFiles('forecast/sources/registry.toml') }}-
      - run: uv run --no-dev build.py fetch
      # What arrived is kept even if some did not. A cache cannot be changed, so its key follows its content.
      - if: >-
          always() && hashFiles('.hindsight-sources/**') != ''
          && !endsWith(steps.sources.outputs.cache-matched-key, hashFiles('.hindsight-sources/**'))
        uses: actions/cache/save@v6
        with:
          path: .hindsight-sources
          key: ${{ steps.sources.outputs.cache-primary-key }}${{ hashFiles('.hindsight-sources/**') }}
      - uses: actions/cache@v6
        with:
          path: .hindsight-cache
          key: build-${{ github.run_id }}
          restore-keys: build-
      # A site goes live once its author has run `update` and committed content/history/.
      - id: update
        if: inputs.update && hashFiles('content/history/**') != ''
        continue-on-error: true # a feed that is down must not hold back the others
        run: uv run --no-dev build.py update
      - id: commit
        if: steps.update.outcome != 'skipped'
        continue-on-error: true
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add content
          git diff --cached --quiet && exit
          git commit -m "Update the feeds and the history"
          gh auth setup-git
          git push || { git pull --rebase && git push; }
        env:
          GH_TOKEN: ${{ github.token }}
      # Status 3 is a broken claim: the site is built, with the sentence marked, and must not hold back results.
      - id: build
        run: |
          status=0
          uv run --no-dev build.py build --strict --base-url "$BASE_URL" || status=$?
          echo "status=$status" >> "$GITHUB_OUTPUT"
          [ "$status" = 3 ] || exit "$status"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site
          include-hidden-files: true # or .well-known/ would be dropped

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  claims:
    needs: [build, deploy]
    if: needs.build.outputs.status == '3'
    runs-on: ubuntu-latest
    steps:
      - run: |
          echo "::error::The site is published, but a claim no longer holds. The build's log names the sentence."
          exit 1

  feeds:
    needs: [build, deploy]
    if: needs.build.outputs.behind == 'true'
    runs-on: ubuntu-latest
    steps:
      - run: |
          echo "::error::The site is published, but a feed or the history was not updated. The build's log says why."
          exit 1
