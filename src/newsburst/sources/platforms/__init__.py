"""What each platform means by a post: each module turns its JSON records into rows."""
