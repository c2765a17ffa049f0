summary = "keep at least one die of each roll; a 3 counts 0, and the lowest total wins"
local rule = rules{ rounds = 1, winner = "lowest", ties = "share", dice = 5 }

opening = { dice = rule.dice }

function dice(turn) return turn.dice * d(6) end

function choices(turn, roll)
  local list = {}
  for _, kept in ipairs(roll:subsets()) do
    local gain, left, name = kept:sum() - 3 * kept:count(3), turn.dice - #kept, "keep " .. tostring(kept)
    table.insert(list, left > 0 and go_on{ gain = gain, dice = left, name = name } or stop{ gain = gain, name = name })
  end
  return list
end
