"""Run llama.cpp's converter with no model's own code. A script, for the converter's own Python.

The converter asks transformers to trust the code in some models' repositories. This withholds that trust.
"""

import importlib
import os
import runpy
import sys

if __name__ == "__main__":
    tokenizers = importlib.import_module("transformers").AutoTokenizer
    load = tokenizers.from_pretrained
    tokenizers.from_pretrained = lambda *given, **named: load(*given, **named | {"trust_remote_code": False})
    del sys.argv[0]
    sys.path.insert(0, os.path.dirname(sys.argv[0]))
    runpy.run_path(sys.argv[0], run_name="__main__")
