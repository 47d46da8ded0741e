"""The runtimes that can run the network."""
