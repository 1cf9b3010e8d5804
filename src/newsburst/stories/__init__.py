"""Following a happening across windows."""
