"""One function per operation: a validated request in, plain JSON out."""
