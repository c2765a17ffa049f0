summary = "one roll a turn, of as many dice as you dare; any 1 scores nothing"
local rule = rules{ most_dice = 10 }

-- The turn opens with no dice, so the player chooses before rolling.
opening = { dice = 0 }

function dice(turn) return turn.dice * d(6) end

function choices(turn, roll)
  if turn.dice > 0 then
    return roll:count(1) > 0 and {} or { stop{ gain = roll:sum() } }
  end
  local list = {}
  for count = 1, rule.most_dice do
    table.insert(list, go_on{ dice = count, name = "roll " .. count })
  end
  return list
end
