"""Test reports. `read` parses one, `junit` and `dotnet` know the formats, and `cases` words a failure."""
