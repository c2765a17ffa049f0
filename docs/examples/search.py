"""A bot that looks ahead to the end of its turn, and plays for the best mean score. It suits any race."""
import functools

import dicelab


@functools.cache
def score_after_turn(state: dicelab.State, turn: int, rolls_left: int) -> float:
    """Returns the first seat's mean score once this turn is over. A roll beyond the search counts as a bust."""
    if state.is_over or state.turn > turn or (rolls_left == 0 and not state.choices):
        return state.numbers(0)["score"]
    if state.choices:
        return max(score_after_turn(state.choose(choice), turn, rolls_left) for choice in state.choices)
    return sum(chance * score_after_turn(later, turn, rolls_left - 1) for chance, later in state.outcomes())


def best_choice(state: dicelab.State) -> int:
    return max(range(len(state.choices)), key=lambda choice: score_after_turn(state.choose(choice), state.turn, 2))


env = dicelab.Env("pig", ["random"], rules={"target": 50})
wins = 0
for game in range(200):
    env.reset(seed=game)
    reward, is_over = 0.0, False
    while not is_over:
        _, reward, is_over, _, _ = env.step(best_choice(env.game_state))
    wins += reward > 0
print(f"The search wins {wins / 2:.0f}% of 200 games against random.")
