#pragma once

namespace dicelab::api {

/// Within a `catch`: throws the error again as the `Error` of the public header, if it is one of the library's own.
[[noreturn]] void rethrow_as_error();

}  // namespace dicelab::api
