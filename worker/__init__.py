"""The queue worker, the job functions, and the mathematics below them."""
