"""The queue: jobs in Redis, the RQ worker and its pool."""
