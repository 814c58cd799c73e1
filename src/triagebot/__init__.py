"""What broke in CI, whether it is the pull request's doing, and what to do.

The interface is the command line and its JSON. Every module in this package is internal.
"""

__version__ = "0.3.0"
__all__ = ["__version__"]
