"""The learned reader: what one short text says of a disaster."""
