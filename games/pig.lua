summary = "one die adds to the turn until you stop, or lose it all to a 1"

function dice() return d(6) end

function choices(_, roll)
  if roll[1] == 1 then return {} end
  return { stop{ gain = roll[1], name = "stop" }, go_on{ gain = roll[1], name = "roll" } }
end
