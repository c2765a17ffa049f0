#include "strategies/turn/asking.h"

#include <nlohmann/json.hpp>
#include <set>

#include "base/text.h"
#include "strategies/turn/terms.h"

namespace dicelab::turn {
namespace {

/// Holds the fields that every decision has.
class StandingFields {
  public:
    explicit StandingFields(const Standing& standing)
        : players_(standing.players),
          round_number_(standing.round_number()),
          last_turn_(standing.is_last_turn ? 1 : 0) {
        for (int place = 0; place < players_; ++place) scores_[place] = standing.score_at(place);
    }

    dicelab_field scores() const { return list_field("scores", std::span(scores_).first(players_)); }
    dicelab_field round_number() const { return number_field("round_number", round_number_); }
    dicelab_field last_turn() const { return flag_field("last_turn", last_turn_); }

  private:
    std::array<int, kMostPlayers> scores_{};
    int players_;
    int round_number_;
    int last_turn_;
};

/// Asks in the terms of the built-in races: after the roll, with the choices "stop" and "roll".
class AskingAsRace final : public Strategy {
  public:
    AskingAsRace(std::unique_ptr<Outsider> outsider, const Graph& graph)
        : outsider_(std::move(outsider)), run_(find_name("run", graph.memory_names)) {}

    std::size_t choose(const Decision& decision) const override {
        static constexpr std::array<dicelab_choice, 2> kChoices{{{"stop", nullptr}, {"roll", nullptr}}};
        const Choice& way_on = decision.choices[1];
        const int run = run_ ? decision.rules.graph->nodes[way_on.next].memory[*run_] : decision.rolls;
        const int points = decision.points + way_on.gain;
        const StandingFields standing(decision.standing);
        std::array fields{standing.scores(),       number_field("run", run), number_field("points", points),
                          standing.round_number(), standing.last_turn(),     dicelab_field{}};
        if (decision.rules.ends_at_once()) fields[3] = {};
        return outsider_->choose({fields.data(), kChoices.data(), kChoices.size(), decision.seed});
    }

  private:
    std::unique_ptr<Outsider> outsider_;
    std::optional<std::size_t> run_;
};

class Asking final : public Strategy {
  public:
    Asking(std::unique_ptr<Outsider> outsider, std::shared_ptr<const Graph> graph)
        : outsider_(std::move(outsider)), graph_(std::move(graph)), numbers_(*graph_) {
        for (const std::string& name : graph_->memory_names)
            field_names_.push_back(outer_name(name, std::vector<std::string>{"scores", "roll", "kind"}));
    }

    std::size_t choose(const Decision& decision) const override {
        const StandingFields standing(decision.standing);
        const Pool& pool = graph_->pool_of(decision.node);
        std::vector<int> roll;
        for (const std::uint32_t face : pool.shown(decision.roll))
            roll.push_back(numbers_.number_of(pool.faces()[face]));

        // One list holds the fields of the decision and then of each choice, and must not move meanwhile.
        std::vector<dicelab_field> fields;
        fields.reserve((decision.choices.size() + 1) * (field_names_.size() + 8));
        std::vector<std::vector<int>> changes(decision.choices.size());
        std::vector<std::vector<int>> kept(decision.choices.size());
        fields.insert(fields.end(), {standing.scores(), number_field("points", decision.points),
                                     list_field("roll", roll), standing.round_number(), standing.last_turn()});
        if (const Sheets* sheets = decision.sheets) {
            const int board = sheets->layout().board_at(decision.standing.players);
            fields.insert(fields.end(), {list_field("sheets", sheets->numbers().first(board)),
                                         list_field("board", sheets->numbers().subspan(board))});
        }
        end_with_memory(fields, decision.node);
        std::vector<dicelab_choice> choices;
        for (const Choice& choice : decision.choices) {
            static constexpr std::array kKinds{0, 1, 2};
            static constexpr int kAll = -1;
            choices.push_back({nullptr, fields.data() + fields.size()});
            fields.insert(
                fields.end(),
                {number_field("kind", kKinds[static_cast<std::size_t>(choice.kind)]), number_field("gain", choice.gain),
                 number_field("penalty", choice.penalty == kHighestScore ? kAll : choice.penalty)});
            if (decision.sheets != nullptr) {
                std::vector<int>& own = changes[choices.size() - 1];
                for (const auto [slot, value] : decision.sheets->changes_of(choices.size() - 1))
                    own.insert(own.end(), {slot, value});
                fields.push_back(list_field("changes", own));
            }
            if (std::vector<int>& own = kept[choices.size() - 1];
                choice.goes_on() && !graph_->nodes[choice.next].kept.empty()) {
                for (const Face& face : graph_->nodes[choice.next].kept) own.push_back(numbers_.number_of(face));
                fields.push_back(list_field("kept", own));
            }
            end_with_memory(fields, choice.goes_on() ? choice.next : decision.node);
        }
        return outsider_->choose_worded(
            {fields.data(), choices.data(), static_cast<std::int32_t>(choices.size()), decision.seed},
            [&] { return to_json(decision).dump(-1, ' ', false, Json::error_handler_t::replace); });
    }

  private:
    using Json = nlohmann::ordered_json;

    void end_with_memory(std::vector<dicelab_field>& fields, std::uint32_t node) const {
        for (std::size_t i = 0; i < field_names_.size(); ++i)
            fields.push_back(number_field(field_names_[i].c_str(), graph_->nodes[node].memory[i]));
        fields.emplace_back();
    }

    Json memory_of(std::uint32_t node) const {
        Json memory = Json::object();
        for (std::size_t i = 0; i < field_names_.size(); ++i)
            memory[graph_->memory_names[i]] = graph_->nodes[node].memory[i];
        return memory;
    }

    /// Adds the file's own numbers of a sheet or the board by name, with a list for each row.
    static Json with_fields(Json json, const Part& part, std::span<const int> numbers) {
        for (const Field& field : part.fields) {
            const std::span<const int> own = numbers.subspan(field.offset, field.size);
            json[field.name] = field.is_row ? Json(std::vector(own.begin(), own.end())) : Json(own[0]);
        }
        return json;
    }

    static void add_sheets(const Decision& decision, Json& json) {
        const Sheets& sheets = *decision.sheets;
        const Layout& layout = sheets.layout();
        const int players = decision.standing.players;
        for (int place = 0; place < players; ++place) {
            const std::span<const int> own = sheets.numbers().subspan(place * layout.sheet.size());
            json["sheets"].push_back(
                with_fields({{"score", own[Layout::kScore]}, {"seat", own[Layout::kSeat]}}, layout.sheet, own));
        }
        const std::span<const int> board = sheets.numbers().subspan(layout.board_at(players));
        json["board"] = with_fields({{"round", board[Layout::kRound]}}, layout.board, board);
        for (std::size_t place = 0; place < decision.choices.size(); ++place) {
            Json& choice = json["choices"][place];
            choice["changes"] = Json::object();
            for (const auto [slot, value] : sheets.changes_of(place))
                choice["changes"][layout.name_of(slot, players)] = value;
            if (decision.choices[place].finish != Choice::kNoFinish) choice["finishes"] = true;
        }
    }

    Json to_json(const Decision& decision) const {
        const Standing& standing = decision.standing;
        Json json{{"scores", Json::array()},
                  {"points", decision.points},
                  {"turn", memory_of(decision.node)},
                  {"roll", Json::array()},
                  {"round_number", standing.round_number()},
                  {"last_turn", standing.is_last_turn},
                  {"seed", decision.seed}};
        for (int place = 0; place < standing.players; ++place) json["scores"].push_back(standing.score_at(place));
        const Pool& pool = graph_->pool_of(decision.node);
        for (const std::uint32_t face : pool.shown(decision.roll))
            std::visit([&](const auto& shown) { json["roll"].push_back(shown); }, pool.faces()[face]);
        for (const Choice& choice : decision.choices) {
            Json one{{"name", graph_->name_of(decision.node, decision.roll, choice)},
                     {"kind", kChoiceKinds[static_cast<std::size_t>(choice.kind)]},
                     {"gain", choice.gain},
                     {"memory", memory_of(choice.goes_on() ? choice.next : decision.node)}};
            if (choice.kind == Choice::Kind::bust)
                one["penalty"] = choice.penalty == kHighestScore ? Json("all") : Json(choice.penalty);
            for (const Face& face : choice.goes_on() ? graph_->nodes[choice.next].kept : std::vector<Face>())
                std::visit([&](const auto& shown) { one["kept"].push_back(shown); }, face);
            json["choices"].push_back(std::move(one));
        }
        if (decision.sheets != nullptr) add_sheets(decision, json);
        return json;
    }

    std::unique_ptr<Outsider> outsider_;
    std::shared_ptr<const Graph> graph_;
    WordNumbers numbers_;
    std::vector<std::string> field_names_;  // These name the fields of the memory.
};

}  // namespace

WordNumbers::WordNumbers(const Graph& graph) {
    std::set<std::string> all;
    for (const Pool& pool : graph.pools) {
        for (const Face& face : pool.faces()) {
            const int* number = std::get_if<int>(&face);
            number != nullptr ? void(first_number = std::max(first_number, *number + 1))
                              : void(all.insert(std::get<std::string>(face)));
        }
    }
    words.assign(all.begin(), all.end());
}

int WordNumbers::number_of(const Face& face) const {
    if (const int* number = std::get_if<int>(&face)) return *number;
    return first_number +
           static_cast<int>(std::lower_bound(words.begin(), words.end(), std::get<std::string>(face)) - words.begin());
}

std::shared_ptr<const Strategy> make_asking(std::unique_ptr<Outsider> outsider, const Rules& rules) {
    if (rules.is_built_in) return std::make_shared<AskingAsRace>(std::move(outsider), *rules.graph);
    return std::make_shared<Asking>(std::move(outsider), rules.graph);
}

}  // namespace dicelab::turn
