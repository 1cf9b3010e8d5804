"""Sources that go on: each gives posts and deletions as they come, and a cursor to resume from."""
