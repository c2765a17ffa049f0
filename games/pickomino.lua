summary = "set aside one face at a time from eight dice to take or steal a tile; most worms win"

-- The tiles run from 21 up. A player's score is the worms on their tiles.
local rule = rules{ ending = "finish", tiles = 16, dice = 8, lowest = 21 }
assert(rule.tiles >= 1 and rule.tiles <= 16, "pickomino takes 1 to 16 tiles")
assert(rule.dice >= 1 and rule.dice <= 8, "pickomino takes 1 to 8 dice")
players(1, 7)

-- Tiles are numbered from 1. A player has the one on top of their stack, and `under` says which lies under each.
sheet{ top = 0 }
board{ grill = row(rule.tiles, 1), under = row(rule.tiles), left = rule.tiles }

-- `faces` has a bit for each face that has been set aside. A 6 is the worm, which counts 5.
opening = { dice = rule.dice, sum = 0, faces = 0, rolls = 1 }
local WORM = 6

local function worms(tile) return (tile + 3) // 4 end

local function push(player, board, tile)
  board.under[tile], player.top = player.top, tile
end

local function pop(player, board)
  local tile = player.top
  player.top, board.under[tile], player.score = board.under[tile], 0, player.score - worms(tile)
  return tile
end

-- The game ends with the last tile on the grill. Among those with most worms, the one with the highest tile wins.
local function ending(me, others, board, gain)
  if board.left > 0 then return end
  local winner, best = me, -1
  for _, player in ipairs{ me, table.unpack(others) } do
    local highest, tile = 0, player.top
    while tile > 0 do highest, tile = math.max(highest, tile), board.under[tile] end
    local rank = 100 * (player.score + (player == me and gain or 0)) + highest
    if rank > best then winner, best = player, rank end
  end
  return finish{ gain = gain, winner = best > 0 and winner or nil }
end

local function take(most)
  return move("take a tile", function(me, others, board)
    for tile = math.min(most, rule.tiles), 1, -1 do
      if board.grill[tile] == 1 then
        board.grill[tile], board.left = 0, board.left - 1
        push(me, board, tile)
        return ending(me, others, board, worms(tile)) or stop{ gain = worms(tile) }
      end
    end
  end)
end

local function steal(tile)
  return move("steal", function(me, others, board)
    for _, other in ipairs(others) do
      if other.top == tile then
        push(me, board, pop(other, board))
        return stop{ gain = worms(tile) }
      end
    end
  end)
end

-- The player's top tile goes back, and the highest on the grill is turned over unless it is that very tile.
local fail = otherwise("fail", function(me, others, board)
  if me.top == 0 then return bust{} end
  local returned = pop(me, board)
  board.grill[returned], board.left = 1, board.left + 1
  for tile = rule.tiles, returned + 1, -1 do
    if board.grill[tile] == 1 then
      board.grill[tile], board.left = 0, board.left - 1
      break
    end
  end
  return bust{}
end)

function dice(turn) return turn.rolls == 1 and turn.dice * d(6) or nil end

function choices(turn, roll)
  local list = { fail }
  if turn.rolls == 0 then
    local tile = turn.sum - rule.lowest + 1
    if turn.faces >> WORM == 1 and tile >= 1 then list = { take(tile), steal(tile), fail } end
    if turn.dice > 0 and turn.faces < 126 then table.insert(list, go_on{ rolls = 1, name = "roll" }) end
    return list
  end
  for face = 1, 6 do
    local count = roll:count(face)
    if count > 0 and (turn.faces >> face) % 2 == 0 then
      table.insert(list, go_on{ dice = turn.dice - count, sum = turn.sum + count * math.min(face, 5), rolls = 0,
                                faces = turn.faces + (1 << face), name = "keep " .. (face == WORM and "worms" or face .. "s") })
    end
  end
  return list
end

feature("worms_at_stake", function(me) return worms(me.top) end)

show(function(me, others, board)
  local grill, tops = {}, {}
  for tile, is_there in ipairs(board.grill) do
    if is_there == 1 then table.insert(grill, rule.lowest + tile - 1) end
  end
  for _, player in ipairs{ me, table.unpack(others) } do
    table.insert(tops, player.top > 0 and rule.lowest + player.top - 1 or "none")
  end
  return "Grill: " .. table.concat(grill, " ") .. "\nOn top: " .. table.concat(tops, ", ")
end)
