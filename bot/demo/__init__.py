"""The real bot against a simulated Discord, for the demo and the tests. Needs the `demo` extra."""
