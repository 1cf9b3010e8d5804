"""The tables that say what is usual: phrase counts, segment history and Wikipedia anchors."""
