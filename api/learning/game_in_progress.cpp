#include "api/learning/game_in_progress.h"

#include "api/options.h"

namespace dicelab::api {

GameInProgress::GameInProgress(std::shared_ptr<const Variant> variant, int starter,
                               std::span<const std::uint32_t> moves, const std::string& key)
    : GameInProgress(std::move(variant), starter) {
    for (const std::uint32_t move : moves) {
        if (move < state_->move_count()) apply(move);
    }
    if (moves_.size() < moves.size() || state_->key() != key)
        throw InputError("the stored game does not fit its rules any more; has its game file changed?");
}

GameInProgress& GameInProgress::operator=(GameInProgress other) noexcept {
    variant_ = std::move(other.variant_);
    starter_ = other.starter_;
    state_ = std::move(other.state_);
    moves_ = std::move(other.moves_);
    return *this;
}

std::shared_ptr<const Variant> open_variant(const Request& request, Call& call) {
    static const Command command{
        "State", Command::Operands::game, "", "", combine({position_options(), {{"players", "N", ""}}}), {}};
    const Arguments arguments(command, request, call, {});
    auto variant = read_variant(arguments, read_players_of_position(arguments, 2));
    arguments.pass_on_warnings();
    return variant;
}

}  // namespace dicelab::api
