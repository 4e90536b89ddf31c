"""Asking for the replies that an experiment lacks, and storing each as it arrives."""
