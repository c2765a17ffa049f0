#include "strategies/outside/protocol.h"

namespace dicelab {
namespace {

class Overheard final : public Outsider {
  public:
    Overheard(std::unique_ptr<Outsider> outsider, const StrategyRequest& request)
        : outsider_(std::move(outsider)), protocol_(request), hear_(request.resources.bots.on_answer) {}

    int choose(const dicelab_decision& decision) const override { return told(decision, outsider_->choose(decision)); }

    int choose_worded(const dicelab_decision& decision, const std::function<std::string()>& json) const override {
        return told(decision, outsider_->choose_worded(decision, json));
    }

  private:
    int told(const dicelab_decision& decision, int answer) const {
        // Stored runs know a question by its line. The seed tells the turn and the match apart, so that line ends
        // before them, and is the same as in the runs of every release.
        std::vector<dicelab_field> fields;
        for (const dicelab_field* field = decision.fields;
             field->name != nullptr && field->name != std::string_view("match_to"); ++field)
            fields.push_back(*field);
        fields.emplace_back();
        hear_(protocol_.line({fields.data(), decision.choices, decision.choice_count, decision.seed}), answer);
        return answer;
    }

    std::unique_ptr<Outsider> outsider_;
    Protocol protocol_;
    std::function<void(const std::string&, int)> hear_;
};

}  // namespace

std::unique_ptr<Outsider> overheard(std::unique_ptr<Outsider> outsider, const StrategyRequest& request) {
    if (!request.resources.bots.on_answer) return outsider;
    return std::make_unique<Overheard>(std::move(outsider), request);
}

}  // namespace dicelab
