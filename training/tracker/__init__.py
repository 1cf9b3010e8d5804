"""The two networks of the story tracker."""
