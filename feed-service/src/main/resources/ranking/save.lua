-- Puts a ranking at the head of a reader's list, and drops the oldest beyond `kept`.
local key, entry, kept, life_ms = KEYS[1], ARGV[1], ARGV[2], ARGV[3]

redis.call('LPUSH', key, entry)
redis.call('LTRIM', key, 0, kept - 1)
redis.call('PEXPIRE', key, life_ms)
return ''
