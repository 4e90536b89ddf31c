"""Hand-written pages, styles and scripts of every published site."""
