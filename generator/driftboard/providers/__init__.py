"""Talking to a model: the OpenAI and Anthropic protocols, and the mock."""
