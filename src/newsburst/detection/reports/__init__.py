"""Reports, which need no burst: what reads like news, grouped by the happening that it tells of."""
