#include "analysis/stored_runs/outline.h"

#include "base/interrupt.h"

namespace dicelab::records {
namespace {

/// Walks from one bracket, comma or string of JSON text to the next.
class Scanner {
  public:
    explicit Scanner(std::string_view text) : text_(text) {}

    /// Returns the next bracket or comma, the closing quote of a string, or 0 at the end.
    char next() {
        for (; end_ < text_.size(); ++end_) {
            const char letter = text_[end_];
            if (letter == '"') return skip_string();
            if (letter == '[' || letter == '{')
                ++depth_;
            else if (letter == ']' || letter == '}')
                --depth_;
            else if (letter != ',')
                continue;
            return text_[end_++];
        }
        return 0;
    }

    int depth() const { return depth_; }
    /// Returns the offset just after what `next` found.
    std::size_t end() const { return end_; }
    std::string_view last_string() const { return last_string_; }

    /// Reads the items from just after a list's opening bracket to its closing one.
    std::vector<std::string_view> read_items() {
        std::vector<std::string_view> items;
        const int inside = depth_;
        for (std::size_t start = end_; depth_ >= inside;) {
            const char found = next();
            require(found != 0, "it is not JSON, or is cut short");
            if (depth_ >= inside && (depth_ > inside || found != ',')) continue;
            throw_if_interrupted();
            items.push_back(text_.substr(start, end_ - 1 - start));
            start = end_;
        }
        return items;
    }

  private:
    char skip_string() {
        const std::size_t start = ++end_;
        while (end_ < text_.size() && text_[end_] != '"') end_ += text_[end_] == '\\' ? 2 : 1;
        last_string_ = text_.substr(start, end_ - start);
        ++end_;
        return '"';
    }

    std::string_view text_;
    std::string_view last_string_;
    std::size_t end_ = 0;
    int depth_ = 0;
};

}  // namespace

Outline::Outline(std::string_view text) {
    constexpr int kDepthInStudysList = 4;
    std::string rest;
    std::size_t copied = 0;
    Scanner scanner(text);
    while (const char found = scanner.next()) {
        const std::string_view key = scanner.last_string();
        if (found != '[' || scanner.depth() != kDepthInStudysList || (key != "facts" && key != "progress")) continue;
        rest.append(text.substr(copied, scanner.end() - 1 - copied)).append(std::to_string(lists_.size()));
        lists_.push_back(scanner.read_items());
        copied = scanner.end();
    }
    json_ = parse_json(rest.append(text.substr(copied)));
}

Json Outline::item(const Json& list, std::size_t index) const {
    const auto& items = lists_[decode_int(list, 0, static_cast<int>(lists_.size()) - 1)];
    require(index < items.size(), "a matchup is missing");
    return parse_json(items[index]);
}

}  // namespace dicelab::records
