"""The GitHub Action: an event in; a comment, a summary, outputs and the opt-ins out."""
