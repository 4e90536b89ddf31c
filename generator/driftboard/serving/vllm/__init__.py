"""The vLLM executor: a server that driftboard starts, or one that the user runs."""
