"""From a log to its findings: scan, candidates, reduce, score, findings.

`scan` reads the log once and keeps the little that matters. `diagnose` does the rest, and can be run again as more
becomes known: which steps failed, what a passing run prints, what the job left behind.
"""

from .diagnose import diagnose
from .pool import Circumstances
from .scan import Scan, Scanner

__all__ = ["Circumstances", "Scan", "Scanner", "diagnose"]
