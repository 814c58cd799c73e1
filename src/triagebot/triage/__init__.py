"""The sequence: list the jobs, judge them, fetch what is wanted, and judge again. Only this part chooses evidence."""
