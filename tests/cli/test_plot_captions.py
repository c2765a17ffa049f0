"""The words with which a chart says what was played."""
from test_plot import panels, save, texts


def test_plays_that_cannot_be_told_apart_are_tied():
    save("rank,best,steps,win_rate,roll\n1,true,a,0.5,6-1\n2,true,b,0.49,6-1\n3,false,c,0.4,6-1\n"
         "1,true,d,0.5,5-2\n2,false,e,0.4,5-2\n")
    assert [texts(axes.get_yticklabels()) for axes in panels()] == [
        ["a (tied for best)", "b (tied for best)", "c"], ["d (best)", "e"]]
    assert texts(panels(where=(("steps", "b"),))[0].get_yticklabels()) == ["b (tied for best)"]
