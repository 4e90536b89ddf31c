"""Turning the files of other tools into experiments and scenarios."""
