# Comments on red pull requests. It runs from the default branch, and never checks out a pull request.
name: triagebot

on: # zizmor: ignore[dangerous-triggers] no code of the pull request is run
  workflow_run:
    workflows: # run `triagebot init --force` after adding or renaming one
      - "CI"
    types: [completed]
  issue_comment:
    types: [created]
  schedule:
    - cron: "43 4 * * *" # for the issues of flakes
  status:
  check_suite:
    types: [completed]
  workflow_dispatch:
    inputs:
      pr:
        description: The pull request's number
        required: true

permissions: {}

jobs:
  triage:
    name: Triage
    if: >-
      github.event_name == 'workflow_dispatch'
      || startsWith(github.event.workflow_run.event, 'pull_request')
      || github.event.workflow_run.event == 'merge_group'
      || (github.event.workflow_run.event == 'push' && github.event.workflow_run.pull_requests[0]
      && github.event.workflow_run.head_branch != github.event.repository.default_branch)
      || (github.event_name == 'status' && github.event.state != 'pending' && github.event.context != 'triagebot'
      && !contains(github.event.branches.*.name, github.event.repository.default_branch))
      || (github.event_name == 'check_suite'
      && github.event.check_suite.head_branch != github.event.repository.default_branch)
    concurrency:
      group: >-
        triagebot-${{ github.event.workflow_run.head_repository.id }}-${{
        github.event.workflow_run.head_branch || inputs.pr || github.event.sha || github.event.check_suite.head_sha }}
    permissions:
      actions: read # logs and artifacts
      checks: read # why a job was cancelled, and other CIs' checks
      contents: read # commits, and the settings on the default branch
      issues: read # known issues
      pull-requests: write # the comment
      statuses: write # other CIs' statuses, and the bot's own
    runs-on: ubuntu-latest
    timeout-minutes: 70 # it waits for jobs whose end would not start it
    steps:
      - uses: acme/triagebot@v1

  branch:
    name: Default branch
    if: >-
      github.event_name == 'schedule' ||
      (github.event.workflow_run.head_branch == github.event.repository.default_branch
      && github.event.workflow_run.head_repository.id == github.event.repository.id
      && contains(fromJSON('["push", "schedule", "workflow_dispatch"]'), github.event.workflow_run.event))
    concurrency:
      group: triagebot-issues # one at a time, so that no issue is opened twice
    permissions:
      actions: read # logs and artifacts
      checks: read # why a job was cancelled
      contents: read # commits, the settings and CODEOWNERS
      issues: write # breaks and flakes
      pull-requests: read # those behind a break
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: acme/triagebot@v1

  command:
    name: Command
    if: github.event.issue.pull_request && startsWith(github.event.comment.body, '/triagebot')
    concurrency:
      group: triagebot-command-${{ github.event.issue.number }}
    permissions:
      actions: write # logs and artifacts, and re-runs
      checks: read # why a job was cancelled, and other CIs' checks
      contents: read # commits, and the settings on the default branch
      issues: read # known issues
      pull-requests: write # the comment
      statuses: write # other CIs' statuses, and the bot's own
    runs-on: ubuntu-latest
    timeout-minutes: 70 # it waits for jobs whose end would not start it
    steps:
      - uses: acme/triagebot@v1
