#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/selfplay/remote_workers.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab {

struct RunRecord;
class Scoreboard;

/// A logged match as it stands. It is valid only during the callback that receives it.
struct MatchProgress {
  const RunRecord* run = nullptr;
  const Scoreboard* board = nullptr;
};

/// An event that a workflow reports while it runs.
struct ProgressEvent {
  enum class Kind {
    kStarted,   ///< A count begins. `text` is what is counted, such as "games".
    kAdvanced,  ///< The count has reached `done`. `text` is a remark, such as "LLR 1.20", or empty.
    kFinished,  ///< The count has ended, whether or not it reached its total.
    kMessage,   ///< `text` is a line about what the workflow is doing.
    kResult,    ///< `text` is a line about a result that is known before the end.
    kWarning,
  };

  Kind kind = Kind::kMessage;
  std::string text;
  std::int64_t done = 0;
  std::optional<std::int64_t> total;
  std::optional<MatchProgress> match{};  ///< with `kAdvanced`, if the count is of a logged match
};

/// The callback may be called on any thread, but never on two at once.
using ProgressCallback = std::function<void(const ProgressEvent&)>;

/// What every workflow takes besides its configuration.
struct Runtime {
  const Registry& registry;
  ProgressCallback progress{};
  std::stop_token stop{};
  /// The arguments of the command that asked for the work. The log keeps them for citation.
  std::vector<std::string> command{};
  RemoteWorkers workers{};  ///< other machines that share the games

  void report(ProgressEvent::Kind kind, std::string text) const;
  void say(std::string text) const;
  void warn(std::string text) const;
};

/// Thrown by a workflow that was stopped before it had any result to return.
class Interrupted : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Reports progress: a count starts on construction and finishes on destruction.
class ProgressCounter {
 public:
  ProgressCounter(const Runtime& runtime, std::string unit, std::int64_t done,
                  std::optional<std::int64_t> total);
  ProgressCounter(const ProgressCounter&) = delete;
  ProgressCounter& operator=(const ProgressCounter&) = delete;
  ~ProgressCounter();

  void update(std::int64_t done, std::string remark = {}, std::optional<MatchProgress> match = {});

 private:
  void report(ProgressEvent::Kind kind, std::string text,
              std::optional<MatchProgress> match = {}) const;

  const Runtime& runtime_;
  std::int64_t done_;
  std::optional<std::int64_t> total_;
};

}  // namespace ludolab
