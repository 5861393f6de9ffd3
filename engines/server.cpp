#include "ludolab/engines/server.hpp"

#include <algorithm>
#include <condition_variable>
#include <istream>
#include <ostream>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

constexpr std::size_t kLongestCommand = 1 << 20;

/// Reads a line in bounded memory. One that is too long is truncated just past the limit.
bool read_line(std::istream& in, std::string& line) {
  line.clear();
  int letter = 0;
  while ((letter = in.rdbuf()->sbumpc()) != EOF && letter != '\n') {
    line.append(line.size() > kLongestCommand ? 0 : 1, static_cast<char>(letter));
  }
  return letter != EOF || !line.empty();
}

/// Searches cannot exclude moves, so they rank all of them and this picks the best allowed one.
Choice<AnyMove> without_banned(Choice<AnyMove> choice, std::span<const AnyMove> allowed,
                               const SearchRequest& request) {
  if (request.banned.empty() || allowed.empty()) {
    return choice;
  }
  const auto is_banned = [&](AnyMove move) {
    return std::count(allowed.begin(), allowed.end(), move) == 0;
  };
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

Server::Server(ServerConfig config, std::istream& in, std::ostream& out)
    : config_(std::move(config)),
      in_(in),
      out_(out),
      player_(config_.make_player({})),
      agent_(player_.make_agent()),
      random_(config_.seed) {
  new_game();
}

void Server::run(const std::function<bool(std::string_view)>& handle,
                 const std::function<void(std::string_view, std::string_view)>& on_error) {
  for (std::string line; read_line(in_, line);) {
    try {
      if (line.size() > kLongestCommand) {
        throw InputError("the line is longer than the limit of 1 MB");
      }
      if (!trim(line).empty() && !handle(trim(line))) {
        // A script's earlier searches are completed, as if each had held up the next command.
        last_search_.request_stop();
        break;
      }
    } catch (const InputError& error) {
      on_error(trim(line), error.what());
    }
  }
  finish();
}

void Server::send(std::string_view line) {
  const std::scoped_lock lock(output_mutex_);
  out_ << line << '\n' << std::flush;
}

void Server::send_when_idle(std::string_view line) {
  if (jobs_.ends_with_infinite_job()) {
    send(line);
  } else {
    run_after_searches([this, text = std::string(line)] { send(text); });
  }
}

void Server::set_option(std::string_view name, std::string_view value) {
  Spec changed = settings_;
  changed.set({find_option(config_.options, name, "the engine").name(), std::string(value)});
  player_ = config_.make_player(changed.settings);
  run_after_searches([this, agent = std::shared_ptr(player_.make_agent())] { agent_ = agent; });
  settings_ = std::move(changed);
  new_game();
}

void Server::new_game() {
  run_after_searches([this] {
    agent_->reset();
    agent_->reserve_memory();
  });
}

void Server::start_search(const Line& line, SearchRequest request) {
  request.limits = limits_for(request);
  const bool is_infinite = request.infinite;
  last_search_ = jobs_.push([this, line, asked = std::move(request)](
                                const JobQueue::Job& job) { search(line, asked, job); },
                            is_infinite);
}

void Server::run_after_searches(const std::function<void()>& change) {
  if (jobs_.is_idle()) {
    change();
  } else {
    jobs_.push([change](const JobQueue::Job& /*job*/) { change(); });
  }
}

Limits Server::limits_for(const SearchRequest& request) const {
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

void Server::search(const Line& line, const SearchRequest& request, const JobQueue::Job& job) {
  const std::stop_token stop = job.stop.get_token();
  const auto began = std::chrono::steady_clock::now();
  std::vector<AnyMove> allowed = line.legal_moves();
  const int all_lines = static_cast<int>(allowed.size());
  std::erase_if(allowed, [&](AnyMove move) {
    return std::count(request.banned.begin(), request.banned.end(), move) > 0;
  });
  const auto timed = [&](const Choice<AnyMove>& choice) {
    return SearchReport{without_banned(choice, allowed, request),
                        std::chrono::steady_clock::now() - began};
  };
  SearchReport result = timed(
      agent_->choose({line.state(), line.start(), line.moves(), random_, request.limits, stop,
                      request.banned.empty() ? request.lines : all_lines,
                      [&](const Choice<AnyMove>& choice) { request.report(timed(choice)); }}));
  if (request.complete) {
    request.complete(result, stop);
    result.time = std::chrono::steady_clock::now() - began;
  }
  if (!job.is_cancelled) {
    request.report(result);
  }
  if (request.infinite) {
    std::mutex idle;
    std::unique_lock lock(idle);
    std::condition_variable_any().wait(lock, stop, [] { return false; });
  }
  if (!job.is_cancelled && request.answer) {
    request.answer(result);
  }
}

}  // namespace ludolab::engines
