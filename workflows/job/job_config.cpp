#include "ludolab/workflows/job/job_config.hpp"

#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kConfigVersion = 1;

// Each overload of `fields` lists the stored fields once, for both writing and reading.

template <class Visitor>
void fields(TrainConfig& config, Visitor& visit) {
  visit("out", config.out);
  visit("rounds", config.rounds);
  visit("seconds", config.time);
  visit("agent", config.agent);
  visit("games", config.games);
  visit("explore", config.explore);
  visit("window", config.window);
  visit("lambda", config.lambda);
  visit("scores", config.scores);
  visit("init", config.fit.init);
  visit("freeze", config.fit.frozen);
  visit("plain", config.fit.plain);
  visit("ridge", config.fit.ridge);
  visit("units", config.fit.units);
  visit("epochs", config.fit.epochs);
  visit("elo0", config.sprt.elo0);
  visit("elo1", config.sprt.elo1);
  visit("alpha", config.sprt.alpha);
  visit("beta", config.sprt.beta);
  visit("model", config.sprt.model);
  visit("test_games", config.test_games);
}

template <class Visitor>
void fields(SpsaConfig& config, Visitor& visit) {
  visit("agent", config.agent);
  visit("params", config.parameters);
  visit("games", config.games);
  visit("rate", config.rate);
  visit("test_games", config.test_games);
  visit("out", config.out);
  visit("dialogue", config.dialogue);
}

template <class Visitor>
void fields(StudyConfig& config, Visitor& visit) {
  visit("vary", config.axes);
  visit("agent", config.agent);
  visit("games", config.games);
  visit("rival", config.rival);
  visit("rival_games", config.rival_games);
}

template <class Visitor>
void fields(ImportConfig& config, Visitor& visit) {
  visit("file", config.file);
  visit("format", config.format);
  visit("encoding", config.encoding);
}

template <class Config, class Visitor>
void all_fields(Config& config, Visitor visit) {
  visit("game", config.game);
  visit("log", config.log);
  fields(config, visit);
  if constexpr (requires { config.seed; }) {
    visit("opening_plies", config.opening_plies);
    visit("seed", config.seed);
    visit("threads", config.threads);
  }
}

/// Leaves out the optional fields that are not set.
struct FieldWriter {
  Json& stored;

  template <class Value>
  void operator()(const char* key, const Value& value) {
    stored[key] = value;
  }
  template <class Value>
  void operator()(const char* key, const std::optional<Value>& value) {
    if (value) {
      (*this)(key, *value);
    }
  }
  void operator()(const char* key, Seconds time) { stored[key] = time.count(); }
  void operator()(const char* key, Sprt::Model model) { stored[key] = name_of(model); }
};

struct FieldReader {
  const Json& stored;

  template <class Value>
  void operator()(const char* key, Value& value) {
    stored.at(key).get_to(value);
  }
  template <class Value>
  void operator()(const char* key, std::optional<Value>& value) {
    if (stored.contains(key)) {
      (*this)(key, value.emplace());
    }
  }
  void operator()(const char* key, Seconds& time) { time = Seconds(stored.at(key).get<double>()); }
  void operator()(const char* key, Sprt::Model& model) {
    const bool is_logistic = stored.at(key).get<std::string>() == name_of(Sprt::Model::kLogistic);
    model = is_logistic ? Sprt::Model::kLogistic : Sprt::Model::kNormalized;
  }
};

JobConfig default_config(std::string_view workflow) {
  if (workflow == JobStep::kTrain) {
    return TrainConfig();
  }
  if (workflow == JobStep::kSpsa) {
    return SpsaConfig();
  }
  if (workflow == JobStep::kStudy) {
    return StudyConfig();
  }
  if (workflow == JobStep::kImport) {
    return ImportConfig();
  }
  throw InputError("its job is not training, SPSA, a study or an import");
}

}  // namespace

std::string stored_config(JobConfig config) {
  Json stored;
  stored["version"] = kConfigVersion;
  std::visit([&](auto& typed) { all_fields(typed, FieldWriter{stored}); }, config);
  return stored.dump(-1, ' ', false, Json::error_handler_t::replace);
}

JobConfig read_config(const JobStep& step) {
  JobConfig config = default_config(step.workflow);
  try {
    const Json stored = Json::parse(step.config);
    if (const auto version = stored.at("version").get<int>(); version != kConfigVersion) {
      throw InputError(fmt::format(
          "its job's configuration has version {}, and this ludolab reads only version {}", version,
          kConfigVersion));
    }
    std::visit([&](auto& typed) { all_fields(typed, FieldReader{stored}); }, config);
  } catch (const Json::exception& error) {
    throw InputError("its job's configuration is damaged: " + printable(error.what()));
  }
  return config;
}

}  // namespace ludolab
