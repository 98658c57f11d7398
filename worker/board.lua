-- Every change in a job's state, each as one atomic step. ARGV[1] names the step.
--
-- An unfinished job is an RQ job: a hash, named in one queue or in `running`.
-- An ended job is only its outcome: a stream of one entry, on which callers can block.

local quick, long, running, counters, JOB, OUTCOME, WORKER = unpack(KEYS)
local DAY = 86400
local steps = {}

local function count(name, amount, ...)
  redis.call('HINCRBYFLOAT', counters, name, amount or 1)
  if ... then return count(...) end
  redis.call('EXPIRE', counters, DAY)
end
steps.count = count

function steps.count_call(key, window)
  local calls = redis.call('INCR', key)
  if calls == 1 then redis.call('EXPIRE', key, window) end
  return {calls, redis.call('TTL', key)}
end

local function push(side, queue, id)
  redis.call('HSET', JOB .. id, 'status', 'queued', 'queue', queue, 'progress', 0)
  redis.call('HDEL', running, id)
  redis.call(side, queue, id)
  redis.call('EXPIRE', queue, DAY)
end

local function conclude(id, status, body)
  local queue, ttl = unpack(redis.call('HMGET', JOB .. id, 'queue', 'result_ttl'))
  redis.call('HDEL', running, id)
  if not queue then return end
  redis.call('DEL', JOB .. id)
  redis.call('XADD', OUTCOME .. id, '*', 'status', status, 'body', body)
  redis.call('EXPIRE', OUTCOME .. id, ttl)
  count('jobs ' .. status)
end

local function holds(id, worker)
  return redis.call('HGET', running, id) == worker
end

-- Returns the status, then the progress of an unfinished job or the body of an ended one.
function steps.read(id)
  local status, progress = unpack(redis.call('HMGET', JOB .. id, 'status', 'progress'))
  if status then return {status == 'started' and 'running' or 'queued', progress} end
  local entry = redis.call('XRANGE', OUTCOME .. id, '-', '+')[1]
  return entry and {entry[2][2], entry[2][4]} or false
end

function steps.submit(id, ticket, queue_limit, ...)
  local found = steps.read(id)
  if found and found[1] == 'succeeded' then
    count('submissions cached')
    return found
  elseif redis.call('EXISTS', JOB .. id) == 1 then
    count('submissions joined')
  elseif redis.call('LLEN', quick) + redis.call('LLEN', long) >= tonumber(queue_limit) then
    count('submissions refused')
    return false
  else
    redis.call('DEL', OUTCOME .. id)
    redis.call('HSET', JOB .. id, ...)
    redis.call('EXPIRE', JOB .. id, DAY)
    push('RPUSH', quick, id)
    count('submissions new')
  end
  redis.call('HSET', JOB .. id, 'ticket ' .. ticket, 1)
  redis.call('HINCRBY', JOB .. id, 'senders', 1)
  return steps.read(id)
end

-- A job stops once all its senders have withdrawn. Only a sole sender needs no ticket.
function steps.cancel(id, ticket)
  local senders, queue = unpack(redis.call('HMGET', JOB .. id, 'senders', 'queue'))
  if senders then
    local valid = redis.call('HDEL', JOB .. id, 'ticket ' .. ticket)
    local withdrawn = redis.call('HINCRBY', JOB .. id, 'withdrawn', valid)
    if withdrawn == tonumber(senders) or (ticket == '' and senders == '1') then
      redis.call('LREM', queue, 0, id)
      conclude(id, 'canceled', '')
    end
  end
  return steps.read(id)
end

-- An id may be queued twice, so only the first claim wins. A repeated claim wins again.
function steps.claim(id, worker, queue, lease)
  redis.call('LREM', queue .. ':intermediate', 1, id)
  local status, wanted = unpack(redis.call('HMGET', JOB .. id, 'status', 'queue'))
  if status ~= 'queued' or wanted ~= queue then return holds(id, worker) end
  redis.call('HSET', JOB .. id, 'status', 'started', 'worker_name', worker)
  redis.call('HSET', running, id, worker)
  redis.call('EXPIRE', running, DAY)
  redis.call('HSET', WORKER .. worker, 'state', 'busy')
  redis.call('EXPIRE', WORKER .. worker, lease)
  return true
end

function steps.holds(id, worker, progress)
  if progress and holds(id, worker) and redis.call('EXISTS', JOB .. id) == 1 then
    redis.call('HSET', JOB .. id, 'progress', progress)
  end
  return holds(id, worker)
end

function steps.finish(id, worker, status, body)
  if holds(id, worker) then conclude(id, status, body) end
end

function steps.move_to_long(id, worker)
  if holds(id, worker) and redis.call('EXISTS', JOB .. id) == 1 then push('RPUSH', long, id) end
end

function steps.release(id, worker)
  local queue = redis.call('HGET', JOB .. id, 'queue')
  if queue and holds(id, worker) then push('LPUSH', queue, id) end
end

-- Give back the jobs of dead workers, and those that were popped and never claimed.
function steps.sweep(fatal_deaths, failure)
  local held = redis.call('HGETALL', running)
  for i = 1, #held, 2 do
    local id, worker = held[i], held[i + 1]
    if redis.call('EXISTS', JOB .. id) == 0 then
      redis.call('HDEL', running, id)
    elseif redis.call('EXISTS', WORKER .. worker) == 0 then
      count('deaths')
      if redis.call('HINCRBY', JOB .. id, 'deaths', 1) >= tonumber(fatal_deaths) then
        conclude(id, 'failed', failure)
      else
        steps.release(id, worker)
      end
    end
  end
  for _, queue in ipairs({quick, long}) do
    for _, id in ipairs(redis.call('LRANGE', queue .. ':intermediate', 0, -1)) do
      local status, wanted = unpack(redis.call('HMGET', JOB .. id, 'status', 'queue'))
      if status == 'queued' and wanted == queue then push('LPUSH', queue, id) end
    end
    redis.call('DEL', queue .. ':intermediate')
  end
end

return steps[ARGV[1]](unpack(ARGV, 2))
