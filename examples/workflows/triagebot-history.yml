# Keeps triagebot's history in the Actions cache, where the bot finds it, and publishes the report.
name: triagebot history

on:
  schedule:
    - cron: "17 */6 * * *"
  workflow_dispatch:

permissions: {}

concurrency: triagebot-history

jobs:
  report:
    runs-on: ubuntu-latest # on Enterprise Server, name a runner of your own
    timeout-minutes: 45
    permissions:
      actions: read # runs, jobs and logs
      checks: read # whether a cancelled job timed out
      contents: read # commits, settings and patterns
      issues: read # known issues
      pull-requests: read
      statuses: read # what other CIs say of the default branch
    steps:
      - id: triagebot
        uses: OWNER/triagebot@REF
        with:
          install-only: true

      - uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
        with:
          path: ${{ runner.temp }}/triagebot-history/history.sqlite
          key: triagebot-history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: triagebot-history-

      - name: Write the report
        timeout-minutes: 40 # leaves time to save what was learned
        env:
          TRIAGEBOT: ${{ steps.triagebot.outputs.command }}
          TRIAGEBOT_HISTORY: ${{ runner.temp }}/triagebot-history/history.sqlite
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          "$TRIAGEBOT" report "$GITHUB_REPOSITORY" --output "$RUNNER_TEMP/triagebot-report.html"
          "$TRIAGEBOT" report "$GITHUB_REPOSITORY" --format markdown >> "$GITHUB_STEP_SUMMARY"

      # Even after a failure, so that the next run goes on from here.
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
        with:
          path: ${{ runner.temp }}/triagebot-history/history.sqlite
          key: triagebot-history-${{ github.run_id }}-${{ github.run_attempt }}

      # Enterprise Server does not take this version. The job summary holds the report too.
      - if: github.server_url == 'https://github.com' || endsWith(github.server_url, '.ghe.com')
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: triagebot-report
          path: ${{ runner.temp }}/triagebot-report.html
