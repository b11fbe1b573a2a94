"""Linear units and multilayer networks."""
