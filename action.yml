name: triagebot
description: Tells a contributor with a red pull request what broke, whether it is theirs, and what to do.
branding: {icon: search, color: red}

inputs:
  token:
    description: The token that reads logs and writes the comment.
    default: ${{ github.token }}
  pr:
    description: A pull request's number, where the event names none.
    default: ""
  comment-author:
    description: The login that `token` posts as, such as `my-app[bot]`. It is needed only if GitHub will not name the token.
    default: github-actions[bot]
  circleci-token:
    description: Lets the bot read the logs of a private CircleCI project.
    default: ""
  python:
    description: The path of a Python 3.11 or later with pip, for runners where actions/setup-python does not work.
    default: ""
  install-only:
    description: With `true`, only install, for a later step to run the output `command`.
    default: "false"

outputs:
  report:
    description: The path of the JSON report. It, `status` and the counts are empty if the event was about no pull request.
    value: ${{ steps.triage.outputs.report }}
  status:
    description: new, undecided, pending, excused or passing.
    value: ${{ steps.triage.outputs.status }}
  failed:
    description: How many jobs failed, ignored ones aside.
    value: ${{ steps.triage.outputs.failed }}
  new:
    description: How many of those are new.
    value: ${{ steps.triage.outputs.new }}
  unknown:
    description: How many of those could not be judged.
    value: ${{ steps.triage.outputs.unknown }}
  flaky:
    description: How many of those are flaky.
    value: ${{ steps.triage.outputs.flaky }}
  upstream:
    description: How many of those fail on the base too.
    value: ${{ steps.triage.outputs.upstream }}
  break:
    description: With `issues` on, `began` or `ended` when a break of the default branch has just done so. Otherwise empty.
    value: ${{ steps.triage.outputs.break }}
  break-summary:
    description: One line of plain text about that break, for a chat message.
    value: ${{ steps.triage.outputs.break-summary }}
  break-url:
    description: The address of that break's issue.
    value: ${{ steps.triage.outputs.break-url }}
  command:
    description: The path of the installed `triagebot`, for a bash step.
    value: ${{ steps.install.outputs.command }}

runs:
  using: composite
  steps:
    - id: python
      if: inputs.python == ''
      uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
      with:
        python-version: "3.12"
        update-environment: false # the job's own Python stays as it is

    - id: install
      name: Install triagebot
      shell: bash
      env:
        PYTHON: ${{ inputs.python || steps.python.outputs.python-path }}
        SET_UP_PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # Away from GitHub's own images, that Python does not find its shared library by itself.
        if [ -n "$SET_UP_PYTHON" ] && [ "$RUNNER_OS" = Linux ]; then
          export LD_LIBRARY_PATH="${SET_UP_PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        fi
        "$PYTHON" -I "$GITHUB_ACTION_PATH/scripts/action_install.py"

    # Only a scheduled workflow saves this. The verdicts are right without it.
    - if: inputs.install-only != 'true'
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      continue-on-error: true
      with:
        path: ${{ runner.temp }}/triagebot-history/history.sqlite
        key: triagebot-history-
        restore-keys: triagebot-history-

    - id: triage
      name: Triage the pull request
      if: inputs.install-only != 'true'
      shell: bash
      env:
        TRIAGEBOT: ${{ steps.install.outputs.command }}
        GITHUB_TOKEN: ${{ inputs.token }}
        TRIAGEBOT_WORKFLOW_TOKEN: ${{ github.token }} # reads checks, which a fine-grained personal token cannot
        CIRCLE_TOKEN: ${{ inputs.circleci-token }}
        TRIAGEBOT_PR: ${{ inputs.pr }}
        TRIAGEBOT_COMMENT_AUTHOR: ${{ inputs.comment-author }}
        TRIAGEBOT_HISTORY: ${{ runner.temp }}/triagebot-history/history.sqlite
      run: '"$TRIAGEBOT" action'

    # So that tomorrow's scan for flakes goes on from here.
    - if: ${{ !cancelled() && github.event_name == 'schedule' && inputs.install-only != 'true' }}
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      continue-on-error: true
      with:
        path: ${{ runner.temp }}/triagebot-history/history.sqlite
        key: triagebot-history-${{ github.run_id }}-${{ github.run_attempt }}
