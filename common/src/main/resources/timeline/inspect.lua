-- Returns {header, size, floor, the first `count` members}, or {} if the timeline is not readable. Changes nothing.
local key, ready, count = KEYS[1], ARGV[1], ARGV[2]

local header = header_of(key)
if not starts_with(header, ready) then
    return {}
end
return {header, size_of(key), floor_of(key), redis.call('ZRANGE', key, 1, count)}
