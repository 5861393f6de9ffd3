#include "ludolab/selfplay/log/json_list.hpp"

#include <limits>
#include <string>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "ludolab/util/random.hpp"

namespace ludolab::test {
namespace {

TEST(JsonListWriter, WritesWhatTheJsonLibraryDoes) {
  const std::vector<std::string> letters = {"a", "7", " ", "\"", "\\", "\n", "\x01", "\x7f", "炮"};
  JsonListWriter writer;
  Random random(1);
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<std::string> texts(random.below(6));
    for (std::string& text : texts) {
      for (std::uint32_t left = random.below(5); left > 0; --left) {
        text += letters[random.below(letters.size())];
      }
    }
    ASSERT_EQ(writer.list(texts), nlohmann::json(texts).dump());
    std::vector<std::int64_t> numbers(random.below(6));
    for (std::int64_t& number : numbers) {
      number = static_cast<std::int64_t>(random.next());
      number >>= random.below(64);
    }
    ASSERT_EQ(writer.list(numbers), nlohmann::json(numbers).dump());
  }
}

TEST(JsonListWriter, RoundsScoresAndWritesNullForNone) {
  const std::vector<std::optional<double>> scores = {0.12345678, 1, std::nullopt,
                                                     std::numeric_limits<double>::quiet_NaN()};
  EXPECT_EQ(JsonListWriter().list(scores), "[0.123457,1,null,null]");
}

}  // namespace
}  // namespace ludolab::test
