name: render-trace-report
description: Explain agent and eval runs in the job's summary and an artifact, compare them with the last run, and fail the job
branding:
  icon: activity
  color: purple

inputs:
  path:
    description: Trace files or folders, or shards' reports. One on each line; * matches as in a shell.
  results:
    description: JUnit XML files, in the same form. A failed test fails its run.
  fail-on:
    description: The cases of --fail-on, parted by spaces. With none, only unusable input fails the job.
    default: failed stopped problem incomplete
  name:
    description: Of the artifact, its folder and its baseline. Each job of a matrix needs its own.
    default: trace-reports
  arguments:
    description: More flags of the ci command, one on each line, such as --all or --redact=acme.
  instructions-base:
    description: A commit, branch or tag. Shows what each agent gets that it did not get there, and checks the instruction files.

outputs:
  artifact-url:
    description: Where to download the reports.
    value: ${{ steps.upload.outputs.artifact-url }}

# No step sets Node up, since that would change it for the rest of the caller's job.
runs:
  using: composite
  steps:
    - id: prepare
      name: Build render-trace-report
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" prepare
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_INSTRUCTIONS_BASE: ${{ inputs.instructions-base }}

    - name: Restore the baseline
      if: ${{ steps.prepare.outputs.cache-prefix }}
      uses: actions/cache/restore@v6
      with:
        path: ${{ inputs.name }}/report.json
        key: ${{ steps.prepare.outputs.cache-prefix }}${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.prepare.outputs.cache-prefix }}

    - id: report
      name: Report
      if: ${{ steps.prepare.outputs.cache-prefix }}
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" report
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}

    - id: upload
      name: Upload the reports
      if: ${{ !cancelled() && steps.report.outputs.files }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.report.outputs.files }}

    - name: Save the baseline
      if: ${{ !cancelled() && steps.report.outputs.files }}
      uses: actions/cache/save@v6
      with:
        path: ${{ inputs.name }}/report.json
        key: ${{ steps.prepare.outputs.cache-prefix }}${{ github.run_id }}-${{ github.run_attempt }}

    - name: Review the instructions
      if: ${{ !cancelled() && steps.prepare.outcome == 'success' && inputs.instructions-base }}
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" instructions
      env:
        INPUT_INSTRUCTIONS_BASE: ${{ inputs.instructions-base }}
