"""From the files that a job left behind to attachments. All of them are untrusted.

`members` lists an artifact, a zip or a folder without extracting anything. `read` tells each file's kind from its
first bytes and hands it to that kind's parser. A file that cannot be read costs only itself.
"""
