#include "strategies/turn/expert/expert.h"

#include "base/supervision.h"
#include "base/text.h"
#include "base/text_file.h"
#include "strategies/cache_folder.h"
#include "strategies/turn/expert/apprenticeship.h"
#include "strategies/turn/expert/check.h"
#include "strategies/turn/expert/knowledge_file.h"

namespace dicelab::turn {
namespace {

constexpr std::uint64_t kSeedOfExpert = 1;

std::string learn(const Variant& variant, double effort, Resources& resources) {
    Apprenticeship apprenticeship(variant, effort, kSeedOfExpert, resources);
    Learner& learner = apprenticeship.learner;
    for (Phase phase("learning"); learner.progress() < 1; learner.learn_round())
        phase.report(learner.progress(), printable(variant.rules()->game));
    return apprenticeship.conclude();
}

std::shared_ptr<const Knowledge> read(const Variant& variant, const std::string& name, const std::string& title,
                                      std::string_view bytes, Resources& resources) {
    auto knowledge =
        parse_knowledge(name, bytes, variant.rules(), variant.start().players, variant.source(), resources);
    if (const std::string note = describe_check(*knowledge, title); !note.empty()) resources.notes.add(note);
    if (knowledge->has_failed()) resources.warnings.add(describe_failure(*knowledge, title));
    return knowledge;
}

std::string key_of(const Variant& variant) {
    return fmt::format("the file {} under {} for {}", digest(variant.source()), digest(variant.rules()->values.text()),
                       variant.start().players);
}

}  // namespace

/// An expert that has just learned is read from its bytes too, so it plays as it will from the cache.
std::shared_ptr<const Knowledge> shared_expert(const Variant& variant, double effort, Resources& resources) {
    const std::string problem = fmt::format("{}, by an expert of effort {}", key_of(variant), effort);
    return resources.cache.once<Knowledge>(variant.rules()->game + problem, [&] {
        std::optional<std::string> bytes = recall_from_cache(problem);
        if (!bytes) keep_in_cache(problem, bytes.emplace(learn(variant, effort, resources)));
        return read(variant, "expert", "expert", *bytes, resources);
    });
}

std::shared_ptr<const Knowledge> shared_network(const Variant& variant, const std::string& path, Resources& resources) {
    return resources.cache.once<Knowledge>(
        fmt::format("{} {} in {}", variant.rules()->game, key_of(variant), path), [&] {
            return read(variant, path, "The network " + quote(path), resources.files.read(path, kLargestKnowledgeFile),
                        resources);
        });
}

}  // namespace dicelab::turn
