#pragma once

#include <string>

namespace dicelab {

/// Gives `bytes` to the parsers of one kind of input, which is named as its folder in tests/fuzz/inputs. Returns
/// whether they were accepted. Anything but a result or an InputError is a fault.
bool feed_parser(const std::string& parser, const std::string& bytes);

}  // namespace dicelab
