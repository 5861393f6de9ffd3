// libFuzzer's entry points. LUDOLAB_FUZZ names the target; without it, this lists them.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"

#include "fuzz/target.hpp"

namespace {

using ludolab::fuzz::Target;

const Target& chosen_target() {
  static const std::vector<Target> targets = ludolab::fuzz::all_targets();
  const char* const name = std::getenv("LUDOLAB_FUZZ");
  const auto target = std::ranges::find(targets, name == nullptr ? "" : name, &Target::name);
  if (target == targets.end()) {
    for (const Target& other : targets) {
      fmt::print("{}\n", other.name);
    }
    std::exit(name == nullptr ? 0 : 2);
  }
  return *target;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  int number = 0;
  for (const std::string& seed : chosen_target().seeds) {
    std::ofstream(fmt::format("corpus/seed-{}", ++number), std::ios::binary) << seed;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const Target& target = chosen_target();
  try {
    target.read({reinterpret_cast<const char*>(bytes), size});
  } catch (const ludolab::InputError& error) {
    ludolab::fuzz::require(*error.what() != '\0', "a refusal has a cause");
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
