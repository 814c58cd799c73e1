"""Gives PyTorch's c10d error logger a file for each rank. Put this file's folder on PYTHONPATH.

The logger records each collective that raises, but PyTorch gives it no handler. This does not import torch.
"""

import logging
import os

# The logger's name in PyTorch 2.0, in 2.1 to 2.4, and from 2.5.
LOGGERS = ("c10d-collectives-NullHandler", "c10d-NullHandler", "c10d-NullHandler-default")

if os.environ.get("RANK", "").isdigit():
    handler = logging.FileHandler(f"c10d-rank{os.environ['RANK']}.log", encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    for name in LOGGERS:
        logging.getLogger(name).addHandler(handler)
