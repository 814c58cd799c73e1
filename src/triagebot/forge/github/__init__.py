"""All that talks to GitHub. Only commands that need it import it, since PyGithub is slow to load."""
