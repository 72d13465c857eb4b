-- Reads as a reader: renews the life and notes the minute.
-- Returns {header, size, floor, members below `before`}, or {} if the timeline is not readable.
local key = KEYS[1]
local ready, before, count, cap, life_ms, minute = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5], ARGV[6]

local header = header_of(key)
if not starts_with(header, ready) then
  return {}
end

redis.call('PEXPIRE', key, life_ms)
if header:sub(-#minute) ~= minute then
  replace_header(key, header, header:sub(1, -#minute - 1) .. minute)
end
trim(key, cap) -- the cap may have been lowered
return {header, size_of(key), floor_of(key), redis.call('ZRANGEBYLEX', key, '(' .. before, '+', 'LIMIT', 0, count)}
