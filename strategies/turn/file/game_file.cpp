#include "strategies/turn/file/game_file.h"

#include <boost/container_hash/hash.hpp>
#include <map>
#include <unordered_map>

#include "base/supervision.h"
#include "base/text.h"
#include "sim/turn/rules.h"
#include "strategies/turn/file/rulebook.h"

namespace dicelab::turn {
namespace {

constexpr std::size_t kMostNodes = 100'000;
constexpr std::size_t kMostQuestions = 3'000'000;
constexpr std::size_t kMostChoicesKept = 10'000'000;

/// The first questions are asked twice in a row, and at the end some from all over are asked again.
constexpr std::size_t kRepeatedAtOnce = 100;
constexpr std::size_t kRepeated = 20'000;

InputError to_input_error(const GameFile& file, const Mistake& mistake, const std::string& question = {}) {
    const auto lines = split(file.text, "\n");
    const bool has_line = mistake.line > 0 && std::cmp_less_equal(mistake.line, lines.size());
    const bool is_syntax = std::string_view(mistake.what()).find(" near ") != std::string_view::npos;
    const std::string odd = has_line && is_syntax ? describe_lookalike(lines[mistake.line - 1]) : "";
    return InputError("{}{}: {}{}{}", printable(file.name), has_line ? fmt::format(", line {}", mistake.line) : "",
                      mistake.what(), odd.empty() ? "" : "; the line has " + odd,
                      question.empty() ? "" : "\n  It was asked about " + question + ".")
        .about("game");
}

struct AnswerHash {
    std::size_t operator()(const Memory& memory) const { return boost::hash_range(memory.begin(), memory.end()); }

    std::size_t operator()(const Offer& offer) const {
        std::size_t hash = 0;
        for (const Choice& choice : offer) {
            for (const int part :
                 {static_cast<int>(choice.kind), choice.gain, choice.penalty, static_cast<int>(choice.next)})
                boost::hash_combine(hash, part);
        }
        return hash;
    }
};

class GraphBuilder {
  public:
    explicit GraphBuilder(Rulebook& book) : book_(book) { graph_.memory_names = book.memory_names(); }

    Graph build() {
        Phase phase("reading the game", 0);
        node_for(book_.opening());
        std::size_t asked = 0;
        for (std::uint32_t node = 0; node < graph_.nodes.size(); ++node) {
            for (std::size_t roll = 0; roll < graph_.pool_of(node).rolls(); ++roll) {
                phase.at(static_cast<double>(asked));
                const std::uint32_t wording = ask(node, roll);
                graph_.nodes[node].wordings.push_back(wording);
                if (asked++ < kRepeatedAtOnce) ask_again(node, roll);
            }
        }
        ask_some_again();
        if (const auto stray = book_.stray_word()) {
            turn_to(stray->second / kMostRollsOfPool, stray->second % kMostRollsOfPool);
            throw Mistake(stray->first);
        }
        graph_.complete();
        if (const auto endless = graph_.endless_node()) {
            turn_to(*endless, std::nullopt);
            throw Mistake("this turn can never end: no roll and no choices from here lead to a stop or a bust")
                .at(book_.line_of_choices());
        }
        return std::move(graph_);
    }

    /// Describes the question at which the build stopped.
    std::string question() const {
        const std::string memory = memory_text(book_.memory_names(), {memory_.data(), memory_.size()});
        std::string turn = memory.empty() ? "the turn" : "the turn " + memory;
        if (!roll_) return turn;
        const std::string roll = graph_.pool_of(node_).text(*roll_);
        return (memory.empty() ? "" : turn + " and ") + (roll.empty() ? "the empty roll" : "the roll " + roll);
    }

  private:
    void turn_to(std::size_t node, std::optional<std::size_t> roll) {
        node_ = static_cast<std::uint32_t>(node);
        roll_ = roll;
        memory_.assign(graph_.nodes[node].memory.begin(), graph_.nodes[node].memory.end());
    }

    /// A new node's dice are asked for at once, so that a graph that grows too large is seen before it is worked
    /// through.
    std::uint32_t node_for(const Memory& memory) {
        const auto [known, is_new] = nodes_.try_emplace(memory, graph_.nodes.size());
        if (!is_new) return known->second;
        memory_ = memory;
        roll_.reset();
        const std::uint32_t pool = pool_for(book_.dice(memory));
        graph_.nodes.push_back({{memory.begin(), memory.end()}, pool});
        questions_ += graph_.pools[pool].rolls();
        if (graph_.nodes.size() > kMostNodes || questions_ > kMostQuestions) {
            throw Mistake(
                "the turn is too large: the limits are {} kinds of turn, and {} rolls in all of them. Let it remember "
                "less, and nothing that grows without end",
                with_commas(kMostNodes), with_commas(kMostQuestions))
                .at(book_.line_of_choices());
        }
        return known->second;
    }

    std::uint32_t pool_for(const std::vector<Handful>& handfuls) {
        std::vector<std::pair<const Die*, int>> key;
        key.reserve(handfuls.size());
        for (const Handful& handful : handfuls) key.emplace_back(handful.die, handful.count);
        const auto [known, is_new] = pools_.try_emplace(std::move(key), graph_.pools.size());
        try {
            if (is_new) graph_.pools.emplace_back(handfuls);
        } catch (const InputError& error) {
            throw Mistake("{}", error.what()).at(book_.line_of_dice());
        }
        return known->second;
    }

    std::uint32_t ask(std::uint32_t node, std::size_t roll) {
        turn_to(node, roll);
        Offer offer;
        Wording wording;
        boost::container::small_vector<Choice, 16> seen;  // This is kept sorted.
        std::vector<Offered> list = book_.choices(memory_, graph_.pool_of(node), roll, node * kMostRollsOfPool + roll);
        offer.reserve(list.size());
        for (Offered& offered : list) {
            Choice choice{offered.kind, offered.gain, offered.penalty};
            if (choice.goes_on()) choice.next = node_for(offered.memory);
            const auto place = std::lower_bound(seen.begin(), seen.end(), choice);
            if (place != seen.end() && *place == choice) continue;
            seen.insert(place, choice);
            choice.place = static_cast<std::uint32_t>(offer.size());
            offer.push_back(choice);
            if (offered.name.empty()) continue;
            wording.names.resize(list.size());
            wording.names[choice.place] = std::move(offered.name);
        }
        if (!wording.names.empty()) wording.names.resize(offer.size());
        turn_to(node, roll);
        return keep(std::move(offer), std::move(wording));
    }

    std::uint32_t keep(Offer offer, Wording wording) {
        const auto [known_offer, is_new_offer] = offers_.try_emplace(offer, graph_.offers.size());
        wording.offer = known_offer->second;
        const auto [known, is_new] = wordings_.try_emplace(wording, graph_.wordings.size());
        if (is_new) {
            choices_kept_ += offer.size();
            if (choices_kept_ > kMostChoicesKept)
                throw Mistake("the turn is too large: the limit is {} distinct choices", with_commas(kMostChoicesKept))
                    .at(book_.line_of_choices());
            graph_.wordings.push_back(std::move(wording));
        }
        if (is_new_offer) graph_.offers.push_back(std::move(offer));
        return known->second;
    }

    static Mistake fickle(const char* function) {
        return Mistake(
            "{} answers differently when it is asked twice. It must not keep anything between calls; what a turn "
            "remembers belongs in opening",
            function);
    }

    void ask_again(std::uint32_t node, std::size_t roll) {
        turn_to(node, std::nullopt);
        if (roll == 0 && pool_for(book_.dice(memory_)) != graph_.nodes[node].pool)
            throw fickle("dice").at(book_.line_of_dice());
        if (ask(node, roll) != graph_.nodes[node].wordings[roll]) throw fickle("choices").at(book_.line_of_choices());
    }

    void ask_some_again() {
        const std::size_t stride = (questions_ / kRepeated) | 1;
        std::size_t passed = 0;
        for (std::size_t node = graph_.nodes.size(); node-- > 0;) {
            for (std::size_t roll = graph_.nodes[node].wordings.size(); roll-- > 0;) {
                if (passed++ % stride == 0) ask_again(static_cast<std::uint32_t>(node), roll);
            }
        }
    }

    Rulebook& book_;
    Graph graph_;
    std::unordered_map<Memory, std::uint32_t, AnswerHash> nodes_;
    std::map<std::vector<std::pair<const Die*, int>>, std::uint32_t> pools_;
    std::unordered_map<Offer, std::uint32_t, AnswerHash> offers_;
    std::map<Wording, std::uint32_t> wordings_;
    std::size_t questions_ = 0;
    std::size_t choices_kept_ = 0;

    // These say what is being asked.
    Memory memory_;
    std::uint32_t node_ = 0;
    std::optional<std::size_t> roll_;
};

/// Any new name declares a rule, so a misspelt common one would pass in silence.
std::vector<std::string> find_unused_rules(const GameFile& file, std::span<const RuleSpec> specs) {
    std::vector<std::string> common;
    for (const RuleSpec& spec : common_rule_specs()) common.push_back(spec.name);
    const std::string text = canonical_name(file.text);
    std::vector<std::string> warnings;
    for (const RuleSpec& spec : specs.subspan(common.size())) {
        if (text.find(spec.name) != text.rfind(spec.name)) continue;
        warnings.push_back(fmt::format("{} declares the rule {} and never uses it.{}", printable(file.name), spec.name,
                                       suggestion(spec.name, common)));
    }
    return warnings;
}

}  // namespace

Outline read_outline(const GameFile& file) {
    try {
        const Rulebook book(file.text, nullptr);
        return {book.summary(), book.rules().specs(), book.memory_names()};
    } catch (const Mistake& mistake) {
        throw to_input_error(file, mistake);
    }
}

BuiltGraph build_graph(const GameFile& file, const RuleValues& values) {
    std::optional<Rulebook> book;
    std::optional<GraphBuilder> builder;
    try {
        book.emplace(file.text, &values);
        const auto graph = std::make_shared<Graph>(builder.emplace(*book).build());
        BuiltGraph built{graph, book->rules().was_common_rule_read(), find_unused_rules(file, book->rules().specs()),
                         book->has_measured_gaps()};
        for (const std::string& line : book->printed()) built.warnings.push_back(printable(file.name) + ", " + line);
        for (const std::string& doubt : book->doubts(file.text))
            built.warnings.push_back(printable(file.name) + " " + doubt);
        return built;
    } catch (const Mistake& mistake) {
        throw to_input_error(file, mistake, builder ? builder->question() : "");
    }
}

}  // namespace dicelab::turn
