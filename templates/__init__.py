"""Jinja templates for pages, reports, judge prompts and new workspaces."""
