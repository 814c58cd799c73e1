"""All that talks to GitHub."""
