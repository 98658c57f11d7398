"""An RQ queue in which callers take turns. In RQ's own, one caller's backlog holds up all the others."""

from redis.client import Pipeline
from rq import Queue

# The pool enforces the time limit, since RQ's alarm cannot interrupt a numerical call.
BEYOND_ANY_TIME_LIMIT = 86_400

# A run's id begins with its turn. The queue is kept in the order of turns, and equals keep their order.
INSERT_IN_TURN = """
local queue, run = KEYS[1], ARGV[1]
local function turn(id) return tonumber(id:match('^%d+')) or 0 end
local low, high = 0, redis.call('LLEN', queue)
while low < high do
  local middle = math.floor((low + high) / 2)
  if turn(redis.call('LINDEX', queue, middle)) <= turn(run) then low = middle + 1 else high = middle end
end
local later = redis.call('LINDEX', queue, low)
if later then redis.call('LINSERT', queue, 'BEFORE', later, run) else redis.call('RPUSH', queue, run) end
"""


class FairQueue(Queue):
    def push_job_id(self, job_id: str, pipeline: Pipeline | None = None, at_front: bool = False) -> None:
        (self.connection if pipeline is None else pipeline).eval(INSERT_IN_TURN, 1, self.key, job_id)

    def add_run(self, run_id: str, job_id: str, kept_seconds: int) -> None:
        """Queue one run of a job. The request stays in the job store, out of RQ's logs and records."""
        with self.connection.pipeline() as pipeline:
            self.enqueue_call(
                "worker.runner.run",
                args=[job_id],
                job_id=run_id,
                timeout=BEYOND_ANY_TIME_LIMIT,
                result_ttl=kept_seconds,
                failure_ttl=kept_seconds,
                pipeline=pipeline,
            )
            pipeline.execute()

    def remove_run(self, run_id: str) -> None:
        """Forget a run, unless a worker has taken it. RQ's `cancel` would keep it for ever."""
        if self.remove(run_id):
            self.connection.delete(self.job_class.key_for(run_id))
