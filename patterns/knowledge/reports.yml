# Test reports that are recognised but not read: how each opens, and how it says that a test failed.
unread-report-formats:
  TestNG's XML:
    opens: '<testng-results\b'
    failed: 'status="FAIL"'
  CTest's XML:
    opens: '<Site\b[^<]*+<Testing>'
    failed: '<Test Status="failed"'
  Robot Framework's XML:
    opens: '<robot\b[^<]*\bgenerator='
    failed: '<stat [^<>]{0,99}fail="[1-9]'
  Boost.Test's XML:
    opens: '<Test(?:Log|Result)>'
    failed: '<(?:Error|FatalError|Exception)\b|result="(?:failed|aborted)"'
  Catch2's XML:
    opens: '<Catch(?:2TestRun)? name='
    failed: '<OverallResult success="false"'
  CppUnit's XML:
    opens: '<TestRun>\s*<FailedTests'
    failed: '<FailedTest '
  Open Test Reporting's XML:
    opens: 'opentest4j\.org/reporting/'
    failed: 'status="(?:FAILED|ERRORED)"'
  Jest's JSON:
    opens: '\A\s*\{\s*"num(?:Failed|Total)TestSuites"'
    failed: '"numFailedTest(?:Suite)?s": ?[1-9]'
  Mocha's JSON:
    opens: '\A\s*\{\s*"stats": ?\{\s*"suites"'
    failed: '"failures": ?[1-9]'
  CTRF:
    opens: '\A\s*\{\s*(?:"reportFormat": ?"CTRF"|"results": ?\{\s*"tool")'
    failed: '"failed": ?[1-9]'
  TAP:
    opens: '\ATAP version \d'
    failed: '(?m)^not ok(?!.*# (?i:todo|skip))|^Bail out!'
