-- risk.lua: add up dice until you stop; a 1 or a 2 loses the turn
function dice(turn) return d(8) end

function choices(turn, roll)
  if roll[1] <= 2 then return {} end
  return { stop{ gain = roll[1] }, go_on{ gain = roll[1] } }
end
