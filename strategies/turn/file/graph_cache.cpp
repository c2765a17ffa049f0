#include "strategies/turn/file/graph_cache.h"

#include "base/stopwatch.h"
#include "base/text.h"
#include "base/text_file.h"
#include "sim/turn/rules.h"
#include "strategies/cache_folder.h"

namespace dicelab::turn {
namespace {

class GraphWriter {
  public:
    std::string write(const BuiltGraph& built) {
        const Graph& graph = *built.graph;
        put(built.rests_on_common_rules, built.measures_gaps, built.warnings);
        put(graph.memory_names, graph.pools, graph.offers, graph.wordings, graph.nodes);
        return std::move(bytes_);
    }

  private:
    template <class... Values>
    void put(const Values&... values) {
        (put_one(values), ...);
    }

    template <class Value>
    void put_one(const Value& value) {
        if constexpr (std::ranges::range<Value>) {
            put(value.size());
            for (const auto& item : value) put(item);
        } else {
            static_assert(std::is_arithmetic_v<Value> || std::is_enum_v<Value>);
            put_bytes(bytes_, value);
        }
    }

    void put_one(const Face& face) {
        put(std::holds_alternative<int>(face));
        std::visit([&](const auto& value) { put(value); }, face);
    }

    void put_one(const Pool& pool) { put(pool.contents().faces, pool.contents().shown, pool.contents().chances); }
    void put_one(const Choice& choice) {
        put(choice.kind, choice.gain, choice.penalty, choice.next, choice.place, choice.finish, choice.is_otherwise);
    }
    void put_one(const Wording& wording) { put(wording.offer, wording.names); }
    void put_one(const Node& node) { put(node.memory, node.pool, node.wordings, node.kept); }

    std::string bytes_;
};

/// The cache has checked that the bytes are whole, and that this very code wrote them.
class GraphReader {
  public:
    explicit GraphReader(std::string_view bytes) : bytes_(bytes) {}

    BuiltGraph read() {
        BuiltGraph built;
        const auto graph = std::make_shared<Graph>();
        std::vector<Pool::Contents> pools;
        take(built.rests_on_common_rules, built.measures_gaps, built.warnings);
        take(graph->memory_names, pools, graph->offers, graph->wordings, graph->nodes);
        for (Pool::Contents& contents : pools) graph->pools.emplace_back(std::move(contents));
        for (std::uint32_t node = 0; node < graph->nodes.size(); ++node) graph->gather_branches(node);
        graph->complete();
        built.graph = graph;
        return built;
    }

  private:
    template <class... Values>
    void take(Values&... values) {
        (take_one(values), ...);
    }

    template <class Value>
    void take_one(Value& value) {
        if constexpr (std::ranges::range<Value>) {
            value.resize(take_bytes<std::size_t>(bytes_));
            for (auto& item : value) take(item);
        } else {
            value = take_bytes<Value>(bytes_);
        }
    }

    void take_one(Face& face) {
        take_bytes<bool>(bytes_) ? take(face.emplace<int>()) : take(face.emplace<std::string>());
    }

    void take_one(Pool::Contents& pool) { take(pool.faces, pool.shown, pool.chances); }
    void take_one(Choice& choice) {
        take(choice.kind, choice.gain, choice.penalty, choice.next, choice.place, choice.finish, choice.is_otherwise);
    }
    void take_one(Wording& wording) { take(wording.offer, wording.names); }
    void take_one(Node& node) { take(node.memory, node.pool, node.wordings, node.kept); }

    std::string_view bytes_;
};

bool is_worth_keeping(const BuiltGraph& built, double seconds) {
    constexpr std::size_t kManyRolls = 10'000;
    if (built.lasting) return false;
    std::size_t rolls = 0;
    for (const Node& node : built.graph->nodes) rolls += node.wordings.size();
    return rolls >= kManyRolls || seconds >= kLeastSecondsKept;
}

}  // namespace

BuiltGraph recall_or_build_graph(const GameFile& file, const RuleValues& values) {
    // The warnings hold the file's name. One entry serves all common rules, unless the file reads them.
    const auto problem_of = [&](bool with_common_rules) {
        std::string problem = fmt::format("the turn graph of {} {} {} with {}", printable(file.name), file.text.size(),
                                          digest(file.text), with_common_rules ? "all rules" : "its own rules");
        for (const RuleValue& rule : values.all()) {
            if (with_common_rules || !is_common_rule(rule.name)) problem += fmt::format(" {}={}", rule.name, rule.text);
        }
        return problem;
    };
    for (const bool with_common_rules : {false, true}) {
        if (const auto bytes = recall_from_cache(problem_of(with_common_rules))) return GraphReader(*bytes).read();
    }
    const Stopwatch stopwatch;
    BuiltGraph built = build_graph(file, values);
    if (is_worth_keeping(built, stopwatch.seconds()) && has_cache())
        keep_in_cache(problem_of(built.rests_on_common_rules), GraphWriter().write(built));
    return built;
}

}  // namespace dicelab::turn
