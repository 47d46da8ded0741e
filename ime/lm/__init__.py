"""Language modelling for any language: the network, the n-gram, and their blend."""
