summary = "pair up four dice to climb three columns at a time, and stop before a roll fits none"

local rule = rules{ target = 3, sides = 6, shortest = 3, step = 2 }
assert(rule.sides >= 2 and rule.sides <= 10, "cant-stop takes dice of 2 to 10 sides")
assert(rule.shortest >= 1 and rule.step >= 0, "a column needs at least one step")
local LAST = 2 * rule.sides

-- Each row has a place for each sum of two dice, so place 1 stays empty. A runner is 0 while it is not in use.
sheet{ camp = row(LAST) }
board{ runner = row(LAST), closed = row(LAST), runners = 0 }
opening = { climbed = 0 }

local function height(column) return rule.shortest + rule.step * math.min(column - 2, LAST - column) end

local function climb(me, board, column)
  local at = board.runner[column]
  if at == height(column) then return false end
  if at == 0 then
    if board.runners == 3 or board.closed[column] == 1 then return false end
    at, board.runners = me.camp[column], board.runners + 1
  end
  board.runner[column] = at + 1
  return true
end

-- The second sum is climbed too, if it still can be.
local function climb_both(first, second)
  return move(first .. " then " .. second, function(me, others, board)
    if not climb(me, board, first) then return end
    climb(me, board, second)
    return go_on{ climbed = 1 }
  end)
end

local function clear_runners(board)
  for column = 2, LAST do board.runner[column] = 0 end
  board.runners = 0
end

local fall = otherwise("fall", function(me, others, board)
  clear_runners(board)
  return bust{}
end)

local camp = move("stop", function(me, others, board)
  local topped = 0
  for column = 2, LAST do
    local at = board.runner[column]
    if at == height(column) then
      topped, board.closed[column], me.camp[column] = topped + 1, 1, 0
      for _, other in ipairs(others) do other.camp[column] = 0 end
    elseif at > 0 then
      me.camp[column] = at
    end
  end
  clear_runners(board)
  return stop{ gain = topped }
end)

function dice(turn) return turn.climbed == 0 and 4 * d(rule.sides) or nil end

function choices(turn, roll)
  if turn.climbed == 1 then return { camp, go_on{ climbed = 0, name = "roll" } } end
  local list = { fall }
  for partner = 2, 4 do
    local one = roll[1] + roll[partner]
    table.insert(list, climb_both(one, roll:sum() - one))
    table.insert(list, climb_both(roll:sum() - one, one))
  end
  return list
end

local function distance(column) return math.abs(column - rule.sides - 1) end

-- This is the count of the Rule of 28, as Glenn and Aloi give it. Each step, and each runner, counts 1 in the middle
-- column and one more for each column further out. Three runners add to that if they are hard to roll.
feature("risk", function(me, others, board)
  local count, odd, low, high = 0, 0, 0, 0
  for column = 2, LAST do
    if board.runner[column] > 0 then
      count = count + (board.runner[column] - me.camp[column] + 1) * (distance(column) + 1)
      odd = odd + column % 2
      low, high = low + (column <= rule.sides + 1 and 1 or 0), high + (column > rule.sides and 1 or 0)
    end
  end
  if board.runners < 3 then return count end
  return count + (odd == 3 and 2 or odd == 0 and -2 or 0) + ((low == 3 or high == 3) and 4 or 0)
end)

-- This counts the steps of the turn, each as 6 in the middle column and one less for each column further out.
feature("steps", function(me, others, board)
  local steps = 0
  for column = 2, LAST do
    if board.runner[column] > 0 then steps = steps + (board.runner[column] - me.camp[column]) * (rule.sides - distance(column)) end
  end
  return steps
end)

-- This counts the runners that a stop would win a column with.
feature("topped", function(me, others, board)
  local count = 0
  for column = 2, LAST do count = count + (board.runner[column] == height(column) and 1 or 0) end
  return count
end)

show(function(me, others, board)
  local lines = {}
  for column = 2, LAST do
    local line = string.format("%2d ", column)
    for step = 1, board.closed[column] == 0 and height(column) or 0 do
      local mark = board.runner[column] == step and "^" or me.camp[column] == step and "X" or "."
      for _, other in ipairs(others) do
        if mark == "." and other.camp[column] == step then mark = "o" end
      end
      line = line .. " " .. mark
    end
    table.insert(lines, line .. (board.closed[column] == 1 and " closed" or ""))
  end
  return table.concat(lines, "\n")
end)
