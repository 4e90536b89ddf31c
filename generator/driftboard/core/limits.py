"""Sizes past which input is refused. Each lies well above real use."""

YAML_BYTES = 4_000_000
YAML_DEPTH = 32
YAML_VALUES = 200_000  # counted with aliases expanded
TABLE_BYTES = 200_000_000
TURNS = 100
STEPS = 100  # replies to one user turn
TRIALS = 1_000_000
NAME_CHARACTERS = 200
PATTERN_CHARACTERS = 10_000
REPLY_CHARACTERS = 1_000_000
STORED_FILE_BYTES = 45_000_000
