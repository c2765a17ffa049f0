// Plans and tallies are stored as JSON. This header is private: only the library's own sources may need nlohmann-json.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>

#include "analysis/stored_runs/record.h"

namespace dicelab::records {

using Json = nlohmann::json;

/// The readers below throw this, besides nlohmann-json's own errors.
class Malformed : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

void require(bool condition, const char* what);

/// Parses the text, and refuses nesting that could overflow the stack later.
Json parse_json(std::string_view text);

constexpr const char* kFormat = "dicelab-record";
inline const std::vector<std::string> kKindNames{"checkpoint", "part", "manifest"};

Json encode(const MatchupPlan& matchup);
/// Encodes a plan without its matchups.
Json encode_settings(const Plan& plan);
Json encode(const Plan& plan);
Plan decode_plan(const Json& json);

Json encode(const Details& keep);
Details decode_keep(const Json& json);

Json encode(const MatchupFacts& facts);
MatchupFacts decode_facts(const Json& json);

// These two are nearly all of a large record, so they are written straight as text: keys sorted, and no spaces.
void append_json(std::string& text, const Tally& tally);
void append_json(std::string& text, const Histograms& histograms);

Json encode(const Tally& tally);
Tally decode_tally(const Json& json);

Json encode(const Histograms& histograms);
Histograms decode_histograms(const Json& json);

/// Numbers that may pass 2^53 are strings, since many readers of JSON would round them.
std::uint64_t decode_count(const Json& json, std::uint64_t most = UINT64_MAX);
int decode_int(const Json& json, int least, int most);

}  // namespace dicelab::records
