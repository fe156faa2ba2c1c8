"""Makes the files in ../data. It needs the `train` extra, and playing never imports it."""
