-- Completes a fill whose header is still in the key. ARGV[6] and up are the IDs, newest first.
local key = KEYS[1]
local filling_header, ready_header, expiry_ms, cap, floor = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5]

return or_delete(key, function()
  if header_of(key) ~= filling_header then
    return 0
  end
  replace_header(key, filling_header, ready_header)

  -- Pushes may have raised the floor meanwhile; the higher one holds.
  if is_newer(floor, floor_of(key)) then
    redis.call('ZREMRANGEBYLEX', key, '[' .. floor, '+')
    redis.call('ZADD', key, 0, floor)
  end
  -- A set that once outgrows the listpack limit stays large, so only what is sure to fit is added in bulk. That is
  -- the newest IDs, while there is room and they are above the floor.
  local lowest, bulk, next_id = floor_of(key), {}, 6
  local last_id = math.min(#ARGV, 5 + math.min(cap - size_of(key), 1000))
  while next_id <= last_id and is_newer(ARGV[next_id], lowest) do
    next_id = next_id + 1
  end
  for i = next_id - 1, 6, -1 do
    bulk[#bulk + 1], bulk[#bulk + 2] = '0', ARGV[i]
  end
  if #bulk > 0 then
    redis.call('ZADD', key, unpack(bulk))
  end
  for i = next_id, #ARGV do
    add(key, ARGV[i], cap, cap)
  end
  redis.call('PEXPIREAT', key, expiry_ms)
  return 1
end)
