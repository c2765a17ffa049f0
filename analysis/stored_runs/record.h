// Checkpoints, parts and manifests share one file format, which docs/long-runs.md describes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analysis/plan.h"
#include "base/interrupt.h"
#include "base/output_file.h"

namespace dicelab {

inline constexpr int kRecordVersion = 1;
inline constexpr std::size_t kLargestRecord = std::size_t{2} << 30;

enum class RecordKind : std::uint8_t { checkpoint, part, manifest };

struct Record {
    RecordKind kind = RecordKind::manifest;
    std::vector<Study> studies;
};

std::string encode_record(RecordKind kind, std::span<const Study* const> studies);

inline std::string encode_record(RecordKind kind, const Study& study) {
    return encode_record(kind, std::array{&study});
}

/// Writes the text of `encode_record` without holding it in memory. `between` is called every so often, and may throw
/// to give up.
void write_record(RecordKind kind, std::span<const Study* const> studies, OutputFile& file,
                  const std::function<void()>& between = throw_if_interrupted);

/// Throws an InputError with `name` and the cause if the text is damaged, is no record, or is from a later release.
Record decode_record(std::string_view text, const std::string& name);

Record read_record(const std::string& path);

/// Describes the first difference between the plans of two studies, or returns an empty text. It leaves aside their
/// size, their shard, their dice version and the keys that are `ignored`.
std::string plan_difference(const Study& stored, const Study& other, std::span<const std::string> ignored = {});

}  // namespace dicelab
