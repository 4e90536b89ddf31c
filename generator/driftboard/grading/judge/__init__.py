"""L2: a model from another vendor reads the reply."""
