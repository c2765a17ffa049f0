#include "api/file_claims.h"

#include "base/errors.h"
#include "base/output_file.h"
#include "base/text.h"

namespace dicelab::api {

void FileClaims::add(const std::string& path, const Claim& claim) {
    const auto [first, is_new] = claims_.emplace(OutputFile::identity(path), claim);
    if (is_new || path == "/dev/null" || (claim.use == first->second.use && claim.use != Use::replace)) return;
    throw InputError("{} and {} would both use {}; give each its own file", first->second.user, claim.user,
                     path == kStandardOutput ? "standard output" : quote(path));
}

void FileClaims::write(const std::string& path, const std::string& writer) {
    OutputFile::check(path);
    add(path, {writer, Use::replace});
    if (const auto file = OutputFile::file_behind(path))
        add(*file, {path == kStandardOutput ? "standard output" : writer, Use::append});
}

}  // namespace dicelab::api
