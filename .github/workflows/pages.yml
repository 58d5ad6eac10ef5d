name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}
  cancel-in-progress: false

jobs:
  # First, so that a mistake in house-rules.toml is reported within a minute or two.
  build:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
      actions: read
    outputs:
      only_house_rules: ${{ steps.changes.outputs.only_house_rules }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - id: changes
        if: github.event_name == 'push'
        run: |
          if bash .ci/only-house-rules; then echo only_house_rules=true >> "$GITHUB_OUTPUT"; fi
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          BEFORE: ${{ github.event.before }}
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - id: pages
        if: github.event_name != 'pull_request'
        uses: actions/configure-pages@v6
      - run: make build ARGS="--site-url=$SITE_URL"
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  # No test reads house-rules.toml, and the build has checked it.
  test:
    needs: build
    if: needs.build.outputs.only_house_rules != 'true'
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: bash .ci/run

  deploy:
    needs: [build, test]
    # Without a status function such as `cancelled`, a skipped test would skip this too.
    if: >-
      !cancelled() && github.event_name != 'pull_request' && needs.build.result == 'success'
      && (needs.test.result == 'success' || needs.test.result == 'skipped')
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
