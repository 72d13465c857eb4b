-- Reads the timelines in KEYS as a reader: renews their lives and notes the minute. Returns a string for each: its
-- header, size (4 bytes), floor and the members below `before`; or an empty one if it is not readable.
local ready, before, count, cap, life_ms, minute = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5], ARGV[6]

local function read(key)
  local header = header_of(key)
  if not starts_with(header, ready) then
    return ''
  end
  redis.call('PEXPIRE', key, life_ms)
  if header:sub(-#minute) ~= minute then
    replace_header(key, header, header:sub(1, -#minute - 1) .. minute)
  end
  local size = size_of(key)
  if size > cap then -- the cap has been lowered
    trim(key, cap)
    size = cap
  end
  return describe(key, header, size, redis.call('ZRANGEBYLEX', key, '(' .. before, '+', 'LIMIT', '0', count))
end

local readings = {}
for i, key in ipairs(KEYS) do
  readings[i] = read(key)
end
return readings
