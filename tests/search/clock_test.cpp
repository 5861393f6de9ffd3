#include "ludolab/search/clock.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "support/matchers.hpp"
#include "support/properties.hpp"

namespace ludolab::test {
namespace {

using testing::FieldsAre;

TEST(Clock, ReadsTimeControls) {
  EXPECT_THAT(TimeControl::parse("10+0.5"), FieldsAre(0, Seconds(10), Seconds(0.5)));
  EXPECT_THAT(TimeControl::parse("40/1:30"), FieldsAre(40, Seconds(90), Seconds(0)));
  EXPECT_THAT(TimeControl::parse("2min+250ms"), FieldsAre(0, Seconds(120), Seconds(0.25)));
  EXPECT_THAT(TimeControl::parse("0+0.25"), FieldsAre(0, Seconds(0.25), Seconds(0.25)));
  for (const char* text : {"", "0", "0+0", "-1", "1+-1", "0/10", "1/2/3", "1+2+3", "nan", "1e9"}) {
    EXPECT_THAT([&] { TimeControl::parse(text); }, refuses("not a time control")) << text;
  }
}

TEST(Clock, AddsIncrementsAndPeriods) {
  Clock clock(TimeControl::parse("2/10+1"));
  clock.end_move(Seconds(4));
  EXPECT_EQ(clock.left(), Seconds(7));
  EXPECT_EQ(clock.moves_to_go(), 1);
  clock.end_move(Seconds(5));
  EXPECT_EQ(clock.left(), Seconds(13));
  EXPECT_EQ(clock.moves_to_go(), 2);
}

TEST(Clock, NeverRunsOutForASearchThatKeepsToItsOptimumTime) {
  expect_property([](std::uint8_t moves, std::uint16_t time, std::uint8_t increment) {
    Clock clock({moves, Seconds(time + 1) / 100, Seconds(increment) / 100});
    for (int move = 0; move < 300; ++move) {
      RC_ASSERT(clock.optimum_time().count() > 0 &&
                clock.optimum_time().count() < clock.left().count());
      clock.end_move(clock.optimum_time());
    }
  });
}

}  // namespace
}  // namespace ludolab::test
