#include <gmock/gmock.h>

#include "support/games.hpp"

namespace ludolab::test {
namespace {

struct WaitingAgent : Agent {
  void reset() override {}
  Choice<AnyMove> choose(const Turn<AnyGame>& /*turn*/) override { return {}; }
  [[nodiscard]] Seconds uncharged_time() const override { return Seconds(3); }
  std::string abandon() override { return "its last words"; }
};

TEST(AgentWrappers, PassOnUnchargedTimeAndDiagnostics) {
  Registry with_waiting = registry();
  with_waiting.add_search({{.name = "waiting", .evaluates = false}, [](const auto&... /*unused*/) {
                             return std::make_unique<WaitingAgent>();
                           }});
  const auto agent = make_player(with_waiting, load("high-voltage"), "waiting").make_agent();
  EXPECT_EQ(agent->uncharged_time(), Seconds(3));
  EXPECT_EQ(agent->abandon(), "its last words");
}

}  // namespace
}  // namespace ludolab::test
