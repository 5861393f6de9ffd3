#pragma once

#include <atomic>
#include <functional>
#include <iosfwd>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "ludolab/core/line.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/eval/any_features.hpp"
#include "ludolab/search/solve/solution.hpp"
#include "ludolab/selfplay/agent.hpp"

namespace ludolab::engines {

/// One of our agents as somebody else's engine.
struct Service {
  std::shared_ptr<const AnyGame> game;
  std::string name;
  std::string version;
  std::uint64_t seed = 0;
  std::vector<Option> options;  ///< that the other side may set
  /// With those of the options that were set. Throws an InputError.
  std::function<Player(const std::vector<Spec::Setting>&)> make_player;
  std::shared_ptr<const AnyFeatures> features;
  /// Finds the exact final score. Empty for a game without such a solver.
  std::function<Solution(const Line&, const SolveSettings&)> solve;
};

/// What a search has found so far.
struct Thought : Choice<AnyMove> {
  Seconds time{};
  std::vector<int> exact_scores;  ///< of the lines, where a request has found them
};

struct Request {
  Limits limits;          ///< these hold as well as the agent's own
  bool infinite = false;  ///< no limit holds, and the answer waits for a stop
  int lines = 1;
  std::vector<AnyMove> banned;  ///< moves that it may not give, unless they are all

  std::function<void(const Thought&)> report;  ///< on progress, and at the end
  std::function<void(const Thought&)> answer;  ///< may be empty
  /// May be empty. It can improve on the search's last thought, before that is reported.
  std::function<void(Thought&, const std::stop_token&)> complete;
};

/// All that the protocols share when we are the engine: the streams, the agent, and the thread on
/// which it thinks while commands are read.
class Host {
 public:
  Host(Service service, std::istream& in, std::ostream& out);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host() { cancel(); }

  [[nodiscard]] const Service& service() const { return service_; }
  [[nodiscard]] const AnyGame& game() const { return *service_.game; }

  [[nodiscard]] const Player& player() const { return player_; }

  /// Passes each line to `obey` until that returns false or the input ends. The message of an
  /// InputError from it goes to `complain`.
  void run(const std::function<bool(std::string_view)>& obey,
           const std::function<void(std::string_view line, std::string_view error)>& complain);

  /// For any thread.
  void say(std::string_view line);
  /// Says it once the search under way has answered.
  void say_when_idle(std::string_view line);

  void set_option(std::string_view name, std::string_view value);
  void new_game();

  /// Returns at once. A seat must be to move. The request's functions run on another thread.
  void think(const Line& line, Request request);
  /// Has the search answer now.
  void stop();
  /// Ends the search without an answer.
  void cancel();
  /// Waits for the answer, or stops a search that would never give one.
  void finish();

 private:
  [[nodiscard]] Limits limits_for(const Request& request) const;
  void search(const Line& line, const Request& request, const std::stop_token& stop);

  Service service_;
  std::istream& in_;
  std::ostream& out_;
  Spec settings_;
  Player player_;
  std::unique_ptr<Agent> agent_;
  Random random_;

  std::mutex mutex_;  ///< for the output and the next two
  bool thinking_ = false;
  std::string held_back_;
  std::atomic<bool> cancelled_ = false;
  bool infinite_ = false;
  std::jthread thinker_;
};

}  // namespace ludolab::engines
