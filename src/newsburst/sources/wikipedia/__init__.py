"""MediaWiki dumps in, articles and their links out."""
