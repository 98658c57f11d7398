"""How jobs reach the job functions: the queue in Redis, and the processes that work on it."""
