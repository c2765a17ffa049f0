summary = "bank the roll, or press on with one die; or settle for half a die and get both back"
local rule = rules{ target = 50, too_high = 10 }

opening = { dice = 2 }

function dice(turn) return turn.dice * d(6) end

function choices(turn, roll)
  if roll:sum() >= rule.too_high or (turn.dice == 1 and roll[1] <= 2) then return {} end
  local highest = roll[#roll]
  return {
    stop{ gain = roll:sum() },
    go_on{ gain = roll:sum(), dice = 1 },
    go_on{ gain = highest // 2, dice = 2 },
  }
end
