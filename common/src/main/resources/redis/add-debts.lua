-- Adds ARGV[i] milliseconds to the debt in KEYS[i], and returns the new debts. A debt is its key's time to live, so
-- that time pays it off and no clock is involved.
local debts = {}
for i, key in ipairs(KEYS) do
  debts[i] = math.max(redis.call('PTTL', key), 0) + ARGV[i]
  if debts[i] > 0 then
    redis.call('SET', key, '', 'PX', debts[i])
  end
end
return debts
