"""The words with which a chart says what was played."""
import pytest

from program import run
from test_plot import Request, curves, kinds, panels, play, save, texts

POSITION = "6:2/5:2"


def chart(**request):
    return kinds.chart_of("in.csv", Request(**request))


@pytest.mark.parametrize("players", [2, 3])
def test_a_cross_table_speaks_of_intervals_only_if_it_has_them(players):
    play(f"tournament pig random threshold:5 threshold:20 --players {players} --games 60")
    assert ("intervals" in chart().note) == (players == 2)


def at_turn(command, turn):
    """The command's result with the column that --turn adds."""
    header, *rows = run(f"{command} --rule checkers=2 --from {POSITION} --games 20").stdout.splitlines()
    return "\n".join([header.replace("stopped_by", "stopped_by,turn"),
                      *(row.replace(",games", f",games,{turn}") for row in rows), ""])


def test_plays_that_cannot_be_told_apart_are_tied():
    save("rank,best,steps,win_rate,roll\n1,true,a,0.5,6-1\n2,true,b,0.49,6-1\n3,false,c,0.4,6-1\n"
         "1,true,d,0.5,5-2\n2,false,e,0.4,5-2\n")
    assert [texts(axes.get_yticklabels()) for axes in panels()] == [
        ["a (tied for best)", "b (tied for best)", "c"], ["d (best)", "e"]]
    assert texts(panels(where=(("steps", "b"),))[0].get_yticklabels()) == ["b (tied for best)"]


def test_the_turn_is_a_setting():
    save(at_turn("gioul rear spread", 3))
    assert f"from {POSITION} at turn 3" in chart().note
    save(at_turn("gioul rear spread", 3) + at_turn("gioul rear spread", 4))
    assert texts(panels()[0].get_yticklabels())[1:3] == ["spread (turn=3)", "rear (turn=4)"]
    assert "at turn 4" in chart(where=(("turn", "4"),)).note


def test_advice_for_two_turns_is_two_questions():
    save(f"best,steps,win_rate,from,turn\ntrue,a,0.5,{POSITION},3\ntrue,b,0.5,{POSITION},4\n")
    assert [(axes.get_title(), *texts(axes.get_yticklabels())) for axes in panels()] == [
        ("turn=3", "a (best)"), ("turn=4", "b (best)")]


def test_a_varied_name_may_be_turn():
    sweep = "sweep gioul rear spread --rule 'ladder-after={turn}' --vary turn=1,2"
    for text, setting in ((run(sweep + " --games 20").stdout, False), (at_turn(sweep, 7), True)):
        save(text)
        [axes] = panels()
        assert (axes.get_xlabel(), list(curves(axes)[0].get_xdata())) == ("turn", [1, 2])
        assert ("at turn 7" in chart().note) == setting
        assert list(curves(panels(where=(("turn", "2"),))[0])[0].get_xdata()) == [2]


@pytest.mark.parametrize("command, note", [
    ("pig random random --games 12", "2 players; everybody starts equally often; target=100"),
    ("solve run-for-it threshold:10 threshold:15 --from 5,10", "2 players; the first listed starts; from 5,10"),
    ("tournament pig random threshold:9 threshold:20 --players 3 --first rolled --games 12",
     "3 players; a roll-off decides who starts"),
    ("sweep pig random random --players '{n}' --vary n=2,3,5 --games 30", "2, 3 or 5 players; everybody starts"),
    ("sweep run-for-it random random --rule 'target={t}' --vary t=20,30 --games 12", "equally often; retry=always"),
    ("advise run-for-it --from 35,60,10 --run 1", "3 players; the first listed is to play; from 35,60,10"),
    ("replay pig a=random b=random c=random --first listed --format csv", "3 players; a starts"),
])
def test_a_chart_says_how_many_play_and_who_starts(command, note):
    play(command)
    assert note in chart().note
