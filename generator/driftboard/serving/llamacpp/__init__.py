"""The llama.cpp executor: its engine, its model files, its flags and the proof that they hold."""
