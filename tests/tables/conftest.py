import pytest

from driftboard.storage.experiments import read_experiment
from support.commands import write_yaml


@pytest.fixture
def read(workspace):
    """Save a table, list it in an experiment with these further keys, and give its scenarios."""

    def scenarios(content, name="t.csv", **entry):
        if content is not None:
            (workspace / name).write_bytes(content.encode() if isinstance(content, str) else content)
        listed = {"table": name, **entry} if entry else name
        write_yaml("experiment.yaml", {"scenarios": [listed], "models": [{"id": "m", "executor": "mock"}]})
        return list(read_experiment(workspace).scenarios.values())

    return scenarios
