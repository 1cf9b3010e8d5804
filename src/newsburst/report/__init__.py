"""Events as people and programs read them."""
