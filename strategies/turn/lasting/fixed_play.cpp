#include "strategies/turn/lasting/fixed_play.h"

#include "strategies/turn/lasting/sheet_play.h"

namespace dicelab::turn {

Keying keying_for(const Matchup& matchup, int first_seat) {
    Keying keying(matchup.rules(), matchup.players());
    keying.has_roles = first_seat > 0;
    for (int seat = first_seat; seat < matchup.players(); ++seat) {
        const Strategy& strategy = matchup.player(seat).strategy();
        const Sight sight = strategy.sight().value();
        keying.has_roles |= &strategy != &matchup.player(0).strategy();
        if (sight.own_score || sight.leader) keying.keeps |= kReadsScore;
        if (sight.round) keying.keeps |= kReadsRound;
        if (const auto* best = dynamic_cast<const SheetBestPlay*>(&strategy))
            keying.keeps |= best->solution()->keying().keeps;
    }
    return keying;
}

std::vector<double> chances_in_stage(Expansion& expansion, const Strategy& strategy) {
    const Stage& stage = expansion.stage();
    const Rules& rules = expansion.rules();
    std::vector<double> chances;
    const auto* best = dynamic_cast<const SheetBestPlay*>(&strategy);
    if (std::vector<double> worths; best != nullptr && best->solution()->keying() == expansion.keying() &&
                                    best->solution()->weigh(expansion, worths)) {
        stage.spread(chances, [&](const Stage::Step& offer, double chance) {
            chances[stage.pick(offer, worths, expansion.preferences())] += chance;
        });
        return chances;
    }
    expansion.try_moves();
    Offer choices;
    stage.spread(chances, [&](const Stage::Step& offer, double chance) {
        Sheets& sheets = expansion.sheets();
        sheets.find_choices(rules, expansion.referee(), offer.offer, expansion.points(), choices);
        if (choices.empty()) {
            chances[Stage::kBustCell] += chance;
        } else if (choices.size() == 1 || strategy.is_random()) {
            for (const Choice& choice : choices)
                chances[stage.linked(offer, choice.place)] += chance / static_cast<double>(choices.size());
        } else {
            const std::size_t place = strategy.choose({rules, expansion.standing(), offer.node, expansion.points(),
                                                       offer.offer, choices, offer.first_roll, 0, 0, &sheets});
            chances[stage.linked(offer, choices[place].place)] += chance;
        }
    });
    return chances;
}

}  // namespace dicelab::turn
