# Written by `triagebot init`. With `--force`, that updates this file and keeps your edits.
# Comments on red pull requests. It runs from the default branch, and checks out only that, for the Action itself.
name: triagebot

on: # zizmor: ignore[dangerous-triggers] no code of the pull request is run
  workflow_run:
    workflows:
      - "CI"
    types: [completed]
  issue_comment:
    types: [created]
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
    concurrency:
      group: >-
        triagebot-${{ github.event.workflow_run.head_repository.id }}-${{
        github.event.workflow_run.head_branch || inputs.pr }}
    permissions:
      actions: read # logs and artifacts
      checks: read # why a job was cancelled, and other CIs' checks
      contents: read # commits, and the settings on the default branch
      issues: read # known issues
      pull-requests: write # the comment
      statuses: read # other CIs' statuses
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] actionlint does not know the newer syntax

  branch:
    name: Default branch
    if: >-
      (github.event.workflow_run.head_branch == github.event.repository.default_branch
      && github.event.workflow_run.head_repository.id == github.event.repository.id
      && github.event.workflow_run.conclusion != 'success'
      && contains(fromJSON('["push", "schedule", "workflow_dispatch"]'), github.event.workflow_run.event))
    permissions:
      actions: read # logs and artifacts
      checks: read # why a job was cancelled
      contents: read # commits, the settings and CODEOWNERS
      issues: read # known issues
      pull-requests: read # those behind a break
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] actionlint does not know the newer syntax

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
      statuses: read # other CIs' statuses
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] actionlint does not know the newer syntax
