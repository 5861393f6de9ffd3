#include <gtest/gtest.h>

#include "ludolab/util/error.hpp"

#include "fuzz/target.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

/// Changes, drops or doubles a few bytes.
std::string mutated(std::string text, Random& random) {
  const std::size_t place = random.below(text.size());
  const std::size_t length = 1 + random.below(4);
  const std::array<std::string, 3> patches = {"",
                                              text.substr(random.below(text.size()), 2 * length),
                                              std::string(1, static_cast<char>(random.below(256)))};
  return text.replace(place, length, patches.at(random.below(patches.size())));
}

TEST(FuzzTargets, ReadTheirSeedsAndSurviveSmallChanges) {
  const ScratchFolder folder;
  Random random(1);
  for (const fuzz::Target& target : fuzz::all_targets()) {
    for (const std::string& seed : target.seeds) {
      EXPECT_NO_THROW(target.read(seed)) << target.name << ": " << seed;
      for (int round = 0; round < 10; ++round) {
        const std::string input = mutated(seed, random);
        try {
          target.read(input);
        } catch (const InputError& error) {
          EXPECT_STRNE(error.what(), "");
        } catch (const std::exception& error) {
          ADD_FAILURE() << target.name << ": " << error.what() << ": " << input;
        }
      }
    }
  }
}

}  // namespace
}  // namespace ludolab::test
