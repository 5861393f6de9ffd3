#include "ludolab/selfplay/log/run_settings_json.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "ludolab/util/error.hpp"

namespace ludolab {
namespace {

using Json = nlohmann::ordered_json;

Json or_null(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

std::optional<double> unless_null(const Json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<double>());
}

JobStep read_job(const Json& stored) {
  JobStep job{.key = stored.at("key"),
              .step = stored.at("step"),
              .args = stored.at("args").get<std::vector<std::string>>()};
  if (stored.contains("config")) {
    job.workflow = stored.at("workflow");
    job.config = stored.at("config").dump();
  } else if (!job.args.empty()) {
    // Release 0.1 stored only the command line, in which SPSA is a method of `tune`.
    job.workflow = job.args.front() == "tune" ? JobStep::kSpsa : job.args.front();
  }
  return job;
}

void read_sweeps(const Json& stored, RunRecord& run) {
  for (const Json& agent : stored.value("swept_agents", Json::array())) {
    run.swept_agents.push_back({agent.at("name"), agent.at("first"), agent.at("agents"),
                                agent.at("options").get<std::vector<std::string>>()});
  }
  // Up to version 3, a log has only `sweep`: one option of the first agent.
  if (const int swept = stored.at("sweep").at("agents");
      run.swept_agents.empty() && swept > 0 && !run.players.empty()) {
    const std::string& name = run.players.front().name;
    const std::string option = stored.at("sweep").at("option");
    run.swept_agents = {{name.substr(0, name.find(':')), 0, swept, {option}}};
  }
  if (stored.contains("variant")) {
    GameVariant& variant = run.variant.emplace();
    variant.count = stored.at("variant").at("count");
    for (const auto& [name, value] : stored.at("variant").at("options").items()) {
      variant.options.push_back({name, value});
    }
  }
}

void write_sweeps(const RunRecord& run, Json& stored) {
  for (const SweptAgent& agent : run.swept_agents) {
    if (agent.first == 0) {
      stored["sweep"] = {{"option", agent.options.front()}, {"agents", agent.players}};
    }
    stored["swept_agents"].push_back({{"name", agent.name},
                                      {"first", agent.first},
                                      {"agents", agent.players},
                                      {"options", agent.options}});
  }
  if (const auto& variant = run.variant) {
    stored["variant"] = {{"options", Json::object()}, {"count", variant->count}};
    for (const auto& [name, value] : variant->options) {
      stored["variant"]["options"][name] = value;
    }
  }
}

void read_settings(const Json& stored, RunRecord& run) {
  run.settings.challengers = stored.at("challengers");
  run.settings.margin = Seconds(stored.at("margin").get<double>());
  run.settings.shuffle_book = stored.at("shuffle_book");
  const Json& rule = stored.at("adjudication");
  run.settings.adjudication = {unless_null(rule.at("win")), unless_null(rule.at("draw")),
                               rule.at("moves"), rule.at("draw_after")};
  run.anchor = {stored.at("anchor").at("agent"), stored.at("anchor").at("elo")};
  run.settings.explore = stored.value("explore", 0.0);
  if (const Json job = stored.value("job", Json()); !job.is_null()) {
    run.job = read_job(job);
  }
  if (stored.contains("fit")) {
    const Json& fit = stored.at("fit");
    run.fit = {fit.at("positions"), fit.at("loss_before"), fit.at("loss_after")};
  }
  read_sweeps(stored, run);
  if (const Json& test = stored.at("sprt"); !test.is_null()) {
    const bool logistic = test.at("model") == name_of(Sprt::Model::kLogistic);
    run.sprt = {test.at("elo0"), test.at("elo1"), test.at("alpha"), test.at("beta"),
                logistic ? Sprt::Model::kLogistic : Sprt::Model::kNormalized};
  }
}

}  // namespace

std::string settings_json(const RunRecord& run) {
  const Adjudication& rule = run.settings.adjudication;
  Json stored = {{"challengers", run.settings.challengers},
                 {"margin", run.settings.margin.count()},
                 {"shuffle_book", run.settings.shuffle_book},
                 {"adjudication",
                  {{"win", or_null(rule.win)},
                   {"draw", or_null(rule.draw)},
                   {"moves", rule.moves},
                   {"draw_after", rule.draw_after}}},
                 {"anchor", {{"agent", run.anchor.player}, {"elo", run.anchor.elo}}},
                 {"sweep", {{"option", ""}, {"agents", 0}}},
                 {"explore", run.settings.explore},
                 {"job", nullptr},
                 {"sprt", nullptr}};
  write_sweeps(run, stored);
  if (const auto& job = run.job) {
    stored["job"] = {{"key", job->key},
                     {"step", job->step},
                     {"workflow", job->workflow},
                     {"config", Json::parse(job->config)},
                     {"args", job->args}};
  }
  if (const auto& fit = run.fit) {
    stored["fit"] = {{"positions", fit->positions},
                     {"loss_before", fit->loss_before},
                     {"loss_after", fit->loss_after}};
  }
  if (const auto& test = run.sprt) {
    stored["sprt"] = {{"elo0", test->elo0},
                      {"elo1", test->elo1},
                      {"alpha", test->alpha},
                      {"beta", test->beta},
                      {"model", name_of(test->model)}};
  }
  return stored.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void read_settings_json(const std::string& text, RunRecord& run) {
  try {
    read_settings(Json::parse(text), run);
  } catch (const Json::exception& error) {
    throw InputError(error.what());
  }
  const auto players = static_cast<int>(run.players.size());
  const int rows = run.is_scored_by_seat() ? run.seats : players;
  const auto is_missing = [&](const SweptAgent& agent) {
    return agent.first < 0 || agent.players < 0 || agent.players > players - agent.first;
  };
  if (std::ranges::any_of(run.swept_agents, is_missing) || run.settings.challengers < 0 ||
      run.settings.challengers >= players || run.anchor.player < 0 || run.anchor.player >= rows) {
    throw InputError("its settings name an agent that it doesn't have");
  }
}

}  // namespace ludolab
