#include "analysis/tuning/search_log.h"

#include "base/output_file.h"
#include "base/text.h"
#include "base/text_file.h"
#include "strategies/sealed_file.h"

namespace dicelab {
namespace {

constexpr FileKind kSearchFile{"tuning checkpoint", 1,
                               "Repeat the command that wrote it, or delete it to search from the beginning"};
constexpr std::size_t kLargestSearchFile = std::size_t{1} << 31;

}  // namespace

void save_search(const std::string& path, std::string_view search, const SearchLog& log) {
    BodyWriter body;
    body.text(search);
    body.number(static_cast<std::uint32_t>(log.fields.size()));
    for (const SearchLog::Field& field : log.fields) {
        body.number(field.games);
        body.number(static_cast<std::uint32_t>(field.scores.size()));
        for (const Estimate& score : field.scores) {
            body.number(score.value);
            body.number(score.error);
        }
    }
    OutputFile file(path);
    file.write(body.seal(kSearchFile));
    file.commit();
}

SearchLog load_search(const std::string& path, std::string_view search) {
    const std::string bytes = read_file(path, kLargestSearchFile);
    BodyReader body(kSearchFile, path, bytes);
    if (const std::string saved = body.text(); saved != search)
        body.refuse(fmt::format("it is of another search ({}) than this ({})", printable(saved), printable(search)));
    SearchLog log;
    for (auto fields = body.number<std::uint32_t>(); fields > 0; --fields) {
        SearchLog::Field& field = log.fields.emplace_back(SearchLog::Field{{}, body.number<std::uint64_t>()});
        for (auto scores = body.number<std::uint32_t>(); scores > 0; --scores)
            field.scores.push_back({.value = body.number<double>(), .error = body.number<double>()});
    }
    body.require_end();
    return log;
}

}  // namespace dicelab
