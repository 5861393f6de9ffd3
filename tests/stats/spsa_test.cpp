#include "ludolab/stats/spsa.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "ludolab/util/random.hpp"

#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

TEST(Spsa, MaximisesANoisyObjectiveAndStaysInRange) {
  Spsa spsa({{"real", 0, -5, 5, 0.5}, {"whole", 2, 0, 20, 1, true}, {"capped", 0, -1, 1, 0.5}},
            3000, 0.02, 1);
  const auto height = [](const std::vector<double>& at) {
    EXPECT_EQ(at[1], std::round(at[1]));
    EXPECT_LE(std::abs(at[2]), 1);
    return -std::pow(at[0] - 2, 2) - std::pow(at[1] - 9, 2) / 4 + at[2];
  };
  Random noise(2);
  while (spsa.trials_done() < 3000) {
    spsa.update(std::tanh(height(spsa.side(1)) - height(spsa.side(-1))) + 2 * noise.fraction() - 1);
  }
  EXPECT_THAT(spsa.values(),
              testing::ElementsAre(testing::DoubleNear(2, 0.2), 9, testing::Gt(0.9)));
}

TEST(Spsa, RoundsIntegersWithoutBias) {
  Spsa spsa({{"whole", 4, 0, 9, 0.25, true}}, 4000, 0, 1);
  double sum = 0;
  int different = 0;
  for (; spsa.trials_done() < 4000; spsa.update(0)) {
    sum += spsa.side(1)[0];
    different += spsa.side(1) != spsa.side(-1) ? 1 : 0;
  }
  EXPECT_NEAR(sum / 4000, 4, 0.03);
  EXPECT_NEAR(different / 4000.0, 2 * 0.25 / (1 - 0.101), 0.03);
}

TEST(Spsa, RefusesWrongParameters) {
  for (const char* text : {"", "c", "=1,0,2,1", "c=1,0,2", "c=1,0,2,x", "c=1,0,1e99,1"}) {
    EXPECT_THAT([&] { SpsaParameter::parse(text); }, refuses("is not a parameter")) << text;
  }
  for (const char* text : {"c=3,0,2,1", "c=1,1,1,1", "c=1,0,2,0"}) {
    EXPECT_THAT([&] { SpsaParameter::parse(text); }, refuses("the min must be below")) << text;
  }
}

}  // namespace
}  // namespace ludolab::test
