"""A workspace's own files, and the steps of its workflows."""
