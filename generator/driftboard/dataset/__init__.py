"""Results as Parquet tables with a dataset card, and their upload to the Hugging Face Hub."""
