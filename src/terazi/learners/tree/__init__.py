"""Decision trees, rules and forests, all on one grower."""
