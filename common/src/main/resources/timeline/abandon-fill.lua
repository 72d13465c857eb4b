-- Deletes a timeline that still has this fill's header.
local key, filling_header = KEYS[1], ARGV[1]

if header_of(key) ~= filling_header then
  return 0
end
return redis.call('DEL', key)
