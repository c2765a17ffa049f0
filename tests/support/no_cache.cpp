// A solution kept from an earlier run would spare a test its solver, and the user's cache is no place for the tests'.
#include <cstdlib>

namespace {

[[maybe_unused]] const int cache_turned_off = setenv("DICELAB_CACHE", "off", 1);

}  // namespace
