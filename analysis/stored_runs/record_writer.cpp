// A record is written a matchup at a time, so that saving needs no memory to speak of.
#include "analysis/stored_runs/json.h"
#include "analysis/version.h"
#include "base/supervision.h"
#include "base/text_file.h"

namespace dicelab {
namespace {

using records::Json;

void append_progress(std::string& text, const Progress& progress, const Details& keep) {
    if (progress.tally.sets == 0) {
        text += "null";
        return;
    }
    text += '{';
    if (keep.distribution) {
        records::append_json(text += R"("distribution":)", progress.histograms);
        text += ',';
    }
    for (const Tally& look : progress.looks)
        records::append_json(text += &look == progress.looks.data() ? R"("looks":[)" : ",", look);
    if (!progress.looks.empty()) text += "],";
    text += progress.stopped_early ? R"("stopped_early":true)" : R"("stopped_early":false)";
    records::append_json(text += R"(,"tally":)", progress.tally);
    text += '}';
}

/// The checksum is the first key in sorted order, so it can be put before the text that it covers.
std::string opening(const std::string& checksum) { return fmt::format(R"({{"checksum":"{}",)", checksum); }

/// Makes all that follows the opening.
class RecordWriter {
  public:
    using Output = std::function<void(std::string_view)>;

    RecordWriter(Output output, std::function<void()> between)
        : output_(std::move(output)), between_(std::move(between)) {}

    /// Writes the record and returns its checksum.
    std::string write(RecordKind kind, std::span<const Study* const> studies) {
        double matchups = 0;
        int dice_version = 1;
        for (const Study* study : studies) {
            matchups += static_cast<double>(study->facts.size());
            dice_version = std::max(dice_version, study->dice_version);
        }
        phase_.emplace("saving", matchups);
        digest_.add("{");
        fields({{"format", records::kFormat},
                {"format_version", kRecordVersion},
                {"dice_version", dice_version},
                {"dicelab_version", version()},
                {"kind", records::kKindNames[static_cast<std::size_t>(kind)]},
                {"studies", {}}},
               {{"studies", [&] { list(studies.size(), [&](std::size_t i) { write_study(*studies[i], kind); }); }}});
        pass_on();
        output_("\n");
        return digest_.text();
    }

  private:
    using Parts = std::map<std::string, std::function<void()>>;

    void write_study(const Study& study, RecordKind kind) {
        const std::size_t matchups = study.facts.size();
        Json spool = Json::array();
        for (const SpoolSegment& segment : study.spool)
            spool.push_back({{"matchup", segment.matchup + 1},
                             {"bytes", std::to_string(segment.bytes)},
                             {"hash", std::to_string(segment.hash)}});
        const auto facts = [&](std::size_t i) { text_ += records::encode(study.facts[i]).dump(); };
        const auto progress = [&](std::size_t i) {
            append_progress(text_, study.progress[i], study.keep);
            ++done_;
        };
        text_ += '{';
        fields({{"name", study.name},
                {"digests", study.digests},
                {"dice_version", study.dice_version},
                // A manifest is the same with and without a checkpoint.
                {"answers", kind == RecordKind::manifest ? Answers() : study.answers},
                {"keep", records::encode(study.keep)},
                {"shard", {{"index", study.shard.index}, {"count", study.shard.count}}},
                {"spool", spool},
                {"plan", {}},
                {"facts", {}},
                {"progress", {}}},
               {{"plan", [&] { write_plan(study.plan); }},
                {"facts", [&] { list(matchups, facts); }},
                {"progress", [&] { list(matchups, progress); }}});
    }

    void write_plan(const Plan& plan) {
        Json settings = records::encode_settings(plan);
        settings["matchups"] = {};
        const auto matchup = [&](std::size_t i) { text_ += records::encode(plan.matchups[i]).dump(); };
        text_ += '{';
        fields(settings, {{"matchups", [&] { list(plan.matchups.size(), matchup); }}});
    }

    /// Writes the rest of an object, after its opening brace. `parts` write the values of some of its keys.
    void fields(const Json& object, const Parts& parts) {
        for (const auto& field : object.items()) {
            text_.append("\"").append(field.key()).append("\":");
            if (const auto part = parts.find(field.key()); part != parts.end()) {
                part->second();
            } else {
                text_ += field.value().dump();
            }
            text_ += ',';
        }
        text_.back() = '}';
    }

    void list(std::size_t size, const std::function<void(std::size_t)>& write_item) {
        constexpr std::size_t kPieceSize = std::size_t{1} << 16;
        text_ += '[';
        for (std::size_t i = 0; i < size; ++i) {
            if (i > 0) text_ += ',';
            write_item(i);
            if (text_.size() < kPieceSize) continue;
            pass_on();
            if (between_) between_();
            phase_->report(done_);
        }
        text_ += ']';
    }

    void pass_on() {
        digest_.add(text_);
        output_(text_);
        text_.clear();
    }

    Output output_;
    std::function<void()> between_;
    std::string text_;
    Digest digest_;
    std::optional<Phase> phase_;
    double done_ = 0;
};

}  // namespace

std::string encode_record(RecordKind kind, std::span<const Study* const> studies) {
    std::string text = opening(digest(""));
    const std::string start =
        opening(RecordWriter([&](std::string_view piece) { text += piece; }, {}).write(kind, studies));
    std::copy(start.begin(), start.end(), text.begin());
    return text;
}

void write_record(RecordKind kind, std::span<const Study* const> studies, OutputFile& file,
                  const std::function<void()>& between) {
    const auto write_to = [&](const RecordWriter::Output& output) {
        return RecordWriter(output, between).write(kind, studies);
    };
    // A pipe needs the checksum first, which takes a pass of its own.
    file.write(opening(file.can_go_back() ? digest("") : write_to([](std::string_view /*piece*/) {})));
    const std::string checksum = write_to([&](std::string_view piece) { file.write(piece); });
    if (file.can_go_back()) file.write_over_start(opening(checksum));
}

}  // namespace dicelab
