#pragma once

#include <atomic>
#include <boost/container_hash/hash.hpp>
#include <unordered_map>

#include "strategies/turn/file/rulebook.h"

namespace dicelab::turn {

/// A builder asks a file about every kind of turn and every roll. Each fault of the file is thrown as a Mistake.
class GraphBuilder {
  public:
    GraphBuilder(std::string_view text, RuleValues values);

    /// Builds all that plain choices lead to from the opening.
    void build();

    /// Returns whether the game has a sheet, a board or moves. Its graph can then grow.
    bool is_lasting() const { return book_.declared().is_declared || !graph_->moves.empty() || has_finish_; }

    /// Returns the node that a move leads to. If it is new, all that plain choices lead to from it is built.
    std::uint32_t grow(const Memory& memory, const std::vector<Face>& kept);

    /// Throws a Mistake unless the rules and the roll allow a choice that the file has given.
    void check(const Offered& offered, const Pool& pool, std::size_t roll) const;

    /// Returns whether `choices` leaves values for its moves in names that the next call sets anew.
    bool shares_values() const { return shares_values_; }

    /// Says in a sentence at which question the work stopped.
    std::string question() const;

    const std::shared_ptr<Graph>& graph() const { return graph_; }
    const Rulebook& book() const { return book_; }
    const RuleValues& values() const { return values_; }

  private:
    struct AnswerHash {
        std::size_t operator()(const Memory& memory) const { return boost::hash_range(memory.begin(), memory.end()); }

        std::size_t operator()(const Offer& offer) const {
            std::size_t hash = 0;
            for (const Choice& choice : offer) {
                for (const int part : {static_cast<int>(choice.kind), choice.gain, choice.penalty,
                                       static_cast<int>(choice.next), choice.move})
                    boost::hash_combine(hash, part);
            }
            return hash;
        }
    };

    void turn_to(std::size_t node, std::optional<std::size_t> roll);
    std::uint32_t node_for(const Memory& memory, const std::vector<Face>& kept);
    std::uint32_t pool_for(const std::vector<Handful>& handfuls);
    std::uint32_t pool_with(const Memory& memory, const std::vector<Face>& kept);
    void ask_about_new_nodes();
    std::uint32_t ask(std::uint32_t node, std::size_t roll);
    std::uint32_t answer_without_kept(std::uint32_t node, std::size_t roll);
    std::int32_t move_for(const Offered& offered, std::uint32_t node, std::size_t roll);
    std::string behaviour_of(int reference);
    std::uint32_t keep(Offer offer, Wording wording);
    void ask_again(std::uint32_t node, std::size_t roll);
    void ask_some_again();

    RuleValues values_;
    Rulebook book_;
    std::shared_ptr<Graph> graph_ = std::make_shared<Graph>();

    std::unordered_map<Memory, std::uint32_t, AnswerHash> nodes_;
    std::map<std::pair<std::uint32_t, std::vector<Face>>, std::uint32_t> nodes_with_kept_;
    std::map<std::vector<std::pair<const Die*, int>>, std::uint32_t> pools_;
    std::map<Face, Die> lying_dice_;
    std::map<std::pair<std::uint32_t, std::vector<Face>>, std::size_t> rolls_by_faces_;
    std::unordered_map<Offer, std::uint32_t, AnswerHash> offers_;
    std::map<Wording, std::uint32_t> wordings_;
    std::unordered_map<std::string, std::int32_t> twins_;
    std::map<std::pair<std::int32_t, std::uint32_t>, std::int32_t> moves_;
    std::vector<int> first_numbers_;

    std::uint32_t nodes_asked_ = 0;
    std::size_t questions_ = 0;
    std::size_t asked_ = 0;
    std::size_t choices_kept_ = 0;
    bool has_finish_ = false;
    // The latest move is held, to see whether later calls change what it can read.
    int witness_ = LUA_NOREF;
    std::string witness_signature_;
    std::atomic<bool> shares_values_{false};

    // These say what is being asked.
    Memory memory_;
    std::uint32_t node_ = 0;
    std::optional<std::size_t> roll_;
};

}  // namespace dicelab::turn
