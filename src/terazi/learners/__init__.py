"""Learning methods: the contract that they share, and one package a family."""
