"""Schemas, identities and scoring rules. Nothing here touches a file or the network."""
