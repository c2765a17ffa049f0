summary = "under ten, in which a chip saves a busted turn"
local rule = rules{ target = 50, too_high = 10, chips = 2 }

sheet{ chips = rule.chips }
opening = { dice = 2 }

local spend = move("spend a chip", function(me)
  if me.chips == 0 then return end
  me.chips = me.chips - 1
  return stop{}
end)

function dice(turn) return turn.dice * d(6) end

function choices(turn, roll)
  if roll:sum() >= rule.too_high or (turn.dice == 1 and roll[1] <= 2) then return { spend, bust{} } end
  return {
    stop{ gain = roll:sum() },
    go_on{ gain = roll:sum(), dice = 1 },
    go_on{ gain = roll[#roll] // 2, dice = 2 },
  }
end
