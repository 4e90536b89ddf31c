"""The versioned site. It shows the numbers that analysis and releases computed, and computes none."""
