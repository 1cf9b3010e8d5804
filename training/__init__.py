"""The commands that rebuild each table and model that the package ships."""
