-- Returns {header, size, floor}, or {} if the timeline is not readable. Changes nothing.
local key, ready = KEYS[1], ARGV[1]

local header = header_of(key)
if not starts_with(header, ready) then
  return {}
end
return {header, size_of(key), floor_of(key)}
