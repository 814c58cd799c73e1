"""How much is read. docs/reference/crashes.md states these."""

MB = 1024 * 1024

LARGEST_ARTIFACT = 100 * MB  # as downloaded
MOST_ARTIFACTS = 10  # downloaded for one job
MOST_DOWNLOADED = 200 * MB  # for one job
MOST_MEMBERS = 20_000  # in one artifact or folder
LARGEST_FILE = 50 * MB  # unpacked; symbol files are streamed, and may be larger
MOST_UNPACKED = 100 * MB  # of dumps, reports and error logs for one job
MOST_SYMBOLS = 1000 * MB  # searched for one job
MOST_RECORDS = 500  # failed tests or distinct errors in one file
MOST_JOB_RECORDS = 5_000  # dumps, failed tests and errors of one job
MOST_WALKED = 5  # dumps of one job that are given to a stack walker


class Unreadable(Exception):
    """A file is damaged or past a limit. The message completes "it was not read, as ..."."""
