"""Files and live feeds in, post tables out."""
