"""Reading the files that users write, and keeping what runs produce."""
