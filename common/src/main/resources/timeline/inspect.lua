-- Returns what read.lua does for one timeline, with its first `count` members. Changes nothing.
local key, ready, count = KEYS[1], ARGV[1], ARGV[2]

local header = header_of(key)
if not starts_with(header, ready) then
  return ''
end
return describe(key, header, size_of(key), redis.call('ZRANGE', key, '1', count))
