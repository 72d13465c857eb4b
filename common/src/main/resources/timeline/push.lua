-- Adds one ID to each of the timelines in KEYS that exists. Returns how many took it.
local id, cap = ARGV[1], tonumber(ARGV[2])

local delivered = 0
for _, key in ipairs(KEYS) do
  if add(key, id, cap) then
    delivered = delivered + 1
  end
end
return delivered
