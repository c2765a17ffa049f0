sheet{ a = 1, r = row(3) }
board{ pot = { 2, 0 } }
function opening(me) return { n = me.a } end
feature("f", function(me, others, board) return board.pot[1] + #me.r end)
show(function(me) return table.concat(me.r, " ") end)
function dice(turn) return 2 * d(3) end
function choices(turn, roll)
  return {
    move("take", function(me, others, board)
      if board.pot[1] == 0 then return end
      board.pot[1], me.r[roll[1]] = board.pot[1] - 1, 1
      table.sort(me.r)
      return stop{ gain = me.a }
    end),
    turn.n < 2 and go_on{ n = turn.n + 1, keep = { roll[2] } },
    otherwise("fall", function(me) me.r = { 0, 0, 0 }; return bust{ penalty = 1 } end),
  }
end
