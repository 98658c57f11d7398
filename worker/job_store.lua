-- Every change in a job's state, each as one atomic step. ARGV[1] names the step.
--
-- A job is one request, shared by all who sent it. RQ queues and executes its runs: usually one, and
-- another each time it moves to the long queue or loses its worker. Only the latest run may end the job.
--
-- Nothing that an unfinished job needs has an expiry, so a full Redis cannot evict it.
-- An ended job is only its outcome: a stream of one entry, on which callers can block.

local JOB, OUTCOME = 'teachd:job:', 'teachd:outcome:'
local WAITING = 'teachd:waiting:' -- for each queue, a hash from run to job
local ACCEPTED = 'teachd:accepted' -- all unfinished jobs, by the time at which they came
local LEASES = 'teachd:leases' -- running jobs, by the time at which their workers count as dead
local SHARES = 'teachd:shares' -- what each caller holds: jobs, bytes, and turns in the queues
local COUNTERS = 'teachd:counters'

local DAY = 86400
local BYTES_PER_JOB = 2048 -- beside its request: its record, RQ's, and their index entries
local TURN = 10
local steps = {}

local function now()
  local seconds, microseconds = unpack(redis.call('TIME'))
  return seconds + microseconds / 1e6
end

local function fields(id, ...)
  return unpack(redis.call('HMGET', JOB .. id, ...))
end

local function share(name)
  return tonumber(redis.call('HGET', SHARES, name)) or 0
end

local function add_share(name, amount)
  local total = redis.call('HINCRBY', SHARES, name, amount)
  if total == 0 then redis.call('HDEL', SHARES, name) end
  return total
end

local function charge(caller, bytes)
  add_share('bytes', bytes)
  add_share('bytes ' .. caller, bytes)
end

local function count(name, amount, ...)
  redis.call('HINCRBYFLOAT', COUNTERS, name, amount or 1)
  if ... then return count(...) end
  redis.call('EXPIRE', COUNTERS, DAY)
end
steps.count = count

function steps.count_call(key, window)
  local calls = redis.call('INCR', key)
  if calls == 1 then redis.call('EXPIRE', key, window) end
  return {calls, redis.call('TTL', key)}
end

-- Runs ------------------------------------------------------------------------------------------------

-- Fair queueing: a caller's next turn comes after their last one, and a newcomer's is now.
-- A caller with a single job moves on by less, so they stay ahead of all who have a backlog.
local function next_turn(queue, caller)
  local name = 'turn ' .. queue .. ' ' .. caller
  local step = share('jobs ' .. caller) > 1 and TURN or 1
  local turn = math.max(share('turn ' .. queue), share(name) + step)
  redis.call('HSET', SHARES, name, turn)
  return turn
end

local function leave_line(id)
  local queue, run = fields(id, 'queue', 'run')
  if run then redis.call('HDEL', WAITING .. queue, run) end
  redis.call('ZREM', LEASES, id)
end

-- Returns the new run, which the caller of the step hands to RQ. Turn 0 is the front of the queue.
local function new_run(id, queue, turn)
  leave_line(id)
  local caller, ttl = fields(id, 'caller', 'result_seconds')
  local run = string.format('%d-%.0f-%s', turn or next_turn(queue, caller), now() * 1e6, id)
  redis.call('HSET', JOB .. id, 'queue', queue, 'run', run, 'worker', '', 'progress', 0)
  redis.call('HSET', WAITING .. queue, run, id)
  return {queue, run, id, ttl}
end

local function holds(id, worker)
  return fields(id, 'worker') == worker
end

-- Accepting and ending jobs -----------------------------------------------------------------------------

-- A domain is kept while unfinished jobs need it, at the cost of the first caller who did.
local function pin(domain, caller)
  if add_share('pins ' .. domain, 1) == 1 then
    redis.call('PERSIST', domain)
    redis.call('HSET', SHARES, 'payer ' .. domain, caller)
    charge(caller, redis.call('STRLEN', domain))
  end
end

local function unpin(domain, seconds)
  if add_share('pins ' .. domain, -1) <= 0 then
    charge(redis.call('HGET', SHARES, 'payer ' .. domain) or '', -redis.call('STRLEN', domain))
    redis.call('HDEL', SHARES, 'payer ' .. domain)
    redis.call('EXPIRE', domain, seconds)
  end
end

local function forget(id)
  leave_line(id)
  redis.call('ZREM', ACCEPTED, id)
  local caller, bytes, domain, seconds = fields(id, 'caller', 'bytes', 'domain', 'domain_seconds')
  if caller then
    add_share('jobs ' .. caller, -1)
    charge(caller, -bytes)
    if domain ~= '' then unpin(domain, seconds) end
  end
  redis.call('DEL', JOB .. id)
  if redis.call('EXISTS', ACCEPTED) == 0 then redis.call('DEL', SHARES) end
end

local function conclude(id, status, body)
  local ttl = fields(id, 'result_seconds')
  forget(id)
  redis.call('XADD', OUTCOME .. id, '*', 'status', status, 'body', body)
  redis.call('EXPIRE', OUTCOME .. id, ttl)
  count('jobs ' .. status)
end

-- Returns the status, then the progress of an unfinished job or the body of an ended one.
function steps.read(id)
  local worker, progress = fields(id, 'worker', 'progress')
  if worker then return {worker == '' and 'queued' or 'running', progress} end
  local entry = redis.call('XRANGE', OUTCOME .. id, '-', '+')[1]
  return entry and {entry[2][2], entry[2][4]} or false
end

-- Unfinished jobs get half of Redis's memory, so that there is always something to evict for a result.
local function room_for_jobs()
  local info = redis.call('INFO', 'memory')
  local most = tonumber(info:match('\nmaxmemory:(%d+)')) or 0
  return most == 0 and math.huge or (most - (info:match('used_memory_startup:(%d+)') or 0)) / 2
end

-- A caller's own bytes count twice, so that one caller always leaves room for the others.
local function refusal(job, bytes)
  if share('jobs ' .. job.caller) >= job.queue_limit then return 'too many' end
  local room = room_for_jobs()
  if bytes > room then return 'too large' end
  return share('bytes') + share('bytes ' .. job.caller) + bytes > room and 'no room'
end

-- Whether Redis now holds the domain. Its text is empty when the API expects that it does.
local function keep_domain(job, text)
  if job.domain == '' or share('pins ' .. job.domain) > 0 then return true end
  if redis.call('EXPIRE', job.domain, job.domain_seconds) == 1 then return true end
  return text ~= '' and redis.call('SET', job.domain, text, 'EX', job.domain_seconds)
end

-- Returns the job's state and any new run, or a word for why it is not accepted.
function steps.submit(id, details, request, domain_text)
  local job, found, run = cjson.decode(details), steps.read(id), false
  if not keep_domain(job, domain_text) then return 'no domain' end
  if found and found[1] == 'succeeded' then
    count('submissions cached')
    return {found, false}
  elseif redis.call('EXISTS', JOB .. id) == 1 then
    count('submissions joined')
  else
    local bytes = #request + BYTES_PER_JOB
    local unpinned = share('pins ' .. job.domain) == 0 and redis.call('STRLEN', job.domain) or 0
    local refused = refusal(job, bytes + unpinned)
    if refused then
      count('submissions refused')
      return refused
    end
    redis.call('DEL', OUTCOME .. id)
    redis.call('HSET', JOB .. id, 'request', request, 'bytes', bytes)
    for _, name in ipairs({'function', 'caller', 'request_id', 'domain', 'domain_seconds', 'result_seconds'}) do
      redis.call('HSET', JOB .. id, name, job[name])
    end
    redis.call('ZADD', ACCEPTED, now(), id)
    add_share('jobs ' .. job.caller, 1)
    charge(job.caller, bytes)
    if job.domain ~= '' then pin(job.domain, job.caller) end
    run = new_run(id, job.queue)
    count('submissions new')
  end
  redis.call('HSET', JOB .. id, 'ticket ' .. job.ticket, 1)
  redis.call('HINCRBY', JOB .. id, 'senders', 1)
  return {steps.read(id), run}
end

-- A job stops once all its senders have withdrawn. Only a sole sender needs no ticket.
-- Returns the job's state, and the run that is no longer wanted.
function steps.cancel(id, ticket)
  local senders, queue, run = fields(id, 'senders', 'queue', 'run')
  if senders then
    local valid = redis.call('HDEL', JOB .. id, 'ticket ' .. ticket)
    local withdrawn = redis.call('HINCRBY', JOB .. id, 'withdrawn', valid)
    if withdrawn == tonumber(senders) or (ticket == '' and senders == '1') then
      conclude(id, 'canceled', '')
      return {steps.read(id), {queue, run}}
    end
  end
  return {steps.read(id), false}
end

-- Running -----------------------------------------------------------------------------------------------

-- Returns what the worker needs, if this is the job's latest run. A repeated claim wins again.
function steps.claim(id, run, worker, lease)
  local latest, holder, queue = fields(id, 'run', 'worker', 'queue')
  if latest ~= run or (holder ~= '' and holder ~= worker) then return false end
  leave_line(id)
  redis.call('HSET', JOB .. id, 'worker', worker, 'started', now())
  redis.call('ZADD', LEASES, now() + lease, id)
  -- Just short of this run's turn, so that a newcomer goes before the others who have it.
  redis.call('HSET', SHARES, 'turn ' .. queue, math.max(share('turn ' .. queue), run:match('^%d+') - 1))
  return {fields(id, 'function', 'request', 'domain', 'request_id')}
end

function steps.report(id, worker, progress)
  return holds(id, worker) and redis.call('HSET', JOB .. id, 'progress', progress) and true
end

function steps.renew(id, worker, lease)
  return holds(id, worker) and redis.call('ZADD', LEASES, now() + lease, id) and true
end

function steps.finish(id, worker, status, body)
  if holds(id, worker) then conclude(id, status, body) end
end

-- The job starts again: in turn in the queue that is named, or else at the front of its own.
function steps.restart(id, worker, queue)
  if not holds(id, worker) then return false end
  return queue and new_run(id, queue) or new_run(id, fields(id, 'queue'), 0)
end

function steps.lose_worker(id, worker, fatal_deaths, failure)
  if not holds(id, worker) then return false end
  count('deaths')
  if redis.call('HINCRBY', JOB .. id, 'deaths', 1) < tonumber(fatal_deaths) then
    return steps.restart(id, worker)
  end
  conclude(id, 'failed', failure)
end

-- How a running job's caller compares with the caller who is next in its queue. Nothing if none waits.
-- Returns whether they differ, by how many unfinished jobs and how many of the queue's workers the
-- first is ahead, and whether this is the first's newest run.
function steps.compare_with_next(id, queue_key)
  local queue, caller, started = fields(id, 'queue', 'caller', 'started')
  local first = started and redis.call('LINDEX', queue_key, 0)
  local waiting = first and redis.call('HGET', WAITING .. queue, first)
  local other = waiting and fields(waiting, 'caller')
  if not other then return false end
  local workers, newest = 0, 1
  for _, running in ipairs(redis.call('ZRANGE', LEASES, 0, -1)) do
    local its_queue, its_caller, its_start = fields(running, 'queue', 'caller', 'started')
    if its_queue == queue then
      workers = workers + (its_caller == caller and 1 or 0) - (its_caller == other and 1 or 0)
      if its_caller == caller and tonumber(its_start) > tonumber(started) then newest = 0 end
    end
  end
  return {other ~= caller and 1 or 0, share('jobs ' .. caller) - share('jobs ' .. other), workers, newest}
end

-- Sweeping ----------------------------------------------------------------------------------------------

-- Returns each running job as its id, run and worker, and whether its lease has run out.
function steps.running()
  local jobs, leases = {}, redis.call('ZRANGE', LEASES, 0, -1, 'WITHSCORES')
  for i = 1, #leases, 2 do
    local run, worker = fields(leases[i], 'run', 'worker')
    if run then
      table.insert(jobs, {leases[i], run, worker, tonumber(leases[i + 1]) < now() and 1 or 0})
    else
      forget(leases[i])
    end
  end
  return jobs
end

-- A new run in the place of one that its queue has lost.
function steps.replace_run(queue, run)
  local id = redis.call('HGET', WAITING .. queue, run)
  if id and fields(id, 'run') == run then return new_run(id, queue, tonumber(run:match('^%d+'))) end
  redis.call('HDEL', WAITING .. queue, run)
end

-- Gives up jobs that are a day old, such as those of a version that has no workers left. Returns their runs.
function steps.expire()
  local runs = {}
  for _, id in ipairs(redis.call('ZRANGEBYSCORE', ACCEPTED, 0, now() - DAY, 'LIMIT', 0, 1000)) do
    local queue, run = fields(id, 'queue', 'run')
    if run then table.insert(runs, {queue, run}) end
    forget(id)
  end
  return runs
end

-- A full Redis refuses a script's first write if that adds data, and no later one. Jobs must go on even then.
if not ARGV[1]:match('^count') then redis.call('ZREM', LEASES, '') end
return steps[ARGV[1]](unpack(ARGV, 2))
