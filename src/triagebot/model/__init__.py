"""The plain values that cross between parts."""
