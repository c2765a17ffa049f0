#pragma once

namespace dicelab::api {

/// Throws the current exception again, as the `Error` of the public header if it is one of the library's own. Call it
/// within a `catch`.
[[noreturn]] void rethrow_as_error();

}  // namespace dicelab::api
