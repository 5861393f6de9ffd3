#include "ludolab/engines/host.hpp"

#include <algorithm>
#include <condition_variable>
#include <istream>
#include <ostream>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

constexpr std::size_t kLongestCommand = 1 << 20;

/// Keeps no more of a line than shows that it is too long.
bool read_line(std::istream& in, std::string& line) {
  line.clear();
  int letter = 0;
  while ((letter = in.rdbuf()->sbumpc()) != EOF && letter != '\n') {
    line.append(line.size() > kLongestCommand ? 0 : 1, static_cast<char>(letter));
  }
  return letter != EOF || !line.empty();
}

/// Searches know no bans, so under one they rank all moves, and the best allowed one is taken.
Choice<AnyMove> without_banned(Choice<AnyMove> choice, std::span<const AnyMove> allowed,
                               const Request& request) {
  if (request.banned.empty() || allowed.empty()) {
    return choice;
  }
  const auto is_banned = [&](AnyMove move) { return std::ranges::count(allowed, move) == 0; };
  std::erase_if(choice.lines, [&](const auto& line) { return is_banned(line.moves.front()); });
  if (is_banned(choice.move)) {
    choice.move = choice.lines.empty() ? allowed.front() : choice.lines.front().moves.front();
  }
  choice.lines.resize(std::min<std::size_t>(choice.lines.size(), request.lines));
  return choice;
}

template <class Value>
std::optional<Value> lesser(std::optional<Value> one, std::optional<Value> other) {
  return one && other ? std::min(one, other) : std::max(one, other);
}

}  // namespace

Host::Host(Service service, std::istream& in, std::ostream& out)
    : service_(std::move(service)),
      in_(in),
      out_(out),
      player_(service_.make_player({})),
      agent_(player_.make_agent()),
      random_(service_.seed) {
  new_game();
}

void Host::run(const std::function<bool(std::string_view)>& obey,
               const std::function<void(std::string_view, std::string_view)>& complain) {
  for (std::string line; read_line(in_, line);) {
    try {
      if (line.size() > kLongestCommand) {
        throw InputError("the line is longer than the limit of 1 MB");
      }
      if (!trim(line).empty() && !obey(trim(line))) {
        stop();
        break;
      }
    } catch (const InputError& error) {
      complain(trim(line), error.what());
    }
  }
  finish();
}

void Host::say(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  out_ << line << '\n' << std::flush;
}

void Host::say_when_idle(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  (held_back_ += line) += '\n';
  if (!thinking_ || infinite_) {
    out_ << std::exchange(held_back_, {}) << std::flush;
  }
}

void Host::set_option(std::string_view name, std::string_view value) {
  Spec changed = settings_;
  changed.set({find_option(service_.options, name, "the engine").name(), std::string(value)});
  finish();
  player_ = service_.make_player(changed.settings);
  agent_ = player_.make_agent();
  settings_ = std::move(changed);
  new_game();
}

void Host::new_game() {
  finish();
  agent_->reset();
  agent_->reserve_memory();
}

void Host::think(const Line& line, Request request) {
  finish();
  thinking_ = true;
  cancelled_ = false;
  infinite_ = request.infinite;
  thinker_ = std::jthread([this, line, asked = std::move(request)](const std::stop_token& stop) {
    search(line, asked, stop);
    const std::scoped_lock lock(mutex_);
    thinking_ = false;
    out_ << std::exchange(held_back_, {}) << std::flush;
  });
}

void Host::stop() { thinker_ = {}; }

void Host::cancel() {
  cancelled_ = true;
  stop();
}

void Host::finish() {
  if (!infinite_ && thinker_.joinable()) {
    thinker_.join();
  }
  stop();
}

Limits Host::limits_for(const Request& request) const {
  if (request.infinite) {
    return {};
  }
  const Limits own = player_.limits_are_default ? Limits() : player_.limits;
  const Limits& asked = request.limits;
  const Limits both{player_.heeds_depth ? lesser(own.depth, asked.depth) : std::nullopt,
                    lesser(own.nodes, asked.nodes), own.playouts, lesser(own.time, asked.time),
                    asked.clocks.empty() ? own.clocks : asked.clocks};
  return both.any() ? both : player_.limits;
}

void Host::search(const Line& line, const Request& request, const std::stop_token& stop) {
  const auto began = std::chrono::steady_clock::now();
  std::vector<AnyMove> allowed = line.legal_moves();
  const int all_lines = static_cast<int>(allowed.size());
  std::erase_if(allowed,
                [&](AnyMove move) { return std::ranges::count(request.banned, move) > 0; });
  const auto timed = [&](const Choice<AnyMove>& choice) {
    return Thought{without_banned(choice, allowed, request),
                   std::chrono::steady_clock::now() - began};
  };
  Thought result = timed(
      agent_->choose({line.state(), line.start(), line.moves(), random_, limits_for(request), stop,
                      request.banned.empty() ? request.lines : all_lines,
                      [&](const Choice<AnyMove>& choice) { request.report(timed(choice)); }}));
  if (request.complete) {
    request.complete(result, stop);
    result.time = std::chrono::steady_clock::now() - began;
  }
  if (!cancelled_) {
    request.report(result);
  }
  if (request.infinite) {
    std::mutex idle;
    std::unique_lock lock(idle);
    std::condition_variable_any().wait(lock, stop, [] { return false; });
  }
  if (!cancelled_ && request.answer) {
    request.answer(result);
  }
}

}  // namespace ludolab::engines
