"""Giving replies their grades."""
