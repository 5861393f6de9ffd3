#include "ludolab/lab/report/swept_values.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/core/options.hpp"
#include "ludolab/util/csv.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

template <class Settings>
auto* setting_named(Settings& settings, std::string_view name) {
  const auto found = std::ranges::find_if(settings, [&](const Spec::Setting& setting) {
    return equal_ignoring_case(setting.name, name);
  });
  return found == settings.end() ? nullptr : &*found;
}

}  // namespace

const SweptAgent* swept_agent_of(const RunRecord& run, int player) {
  const auto found = std::ranges::find_if(run.swept_agents, [&](const SweptAgent& agent) {
    return player >= agent.first && player < agent.first + agent.players;
  });
  return found == run.swept_agents.end() ? nullptr : &*found;
}

KeyColumns swept_values(const RunRecord& run, int player) {
  KeyColumns values;
  for (const SweptAgent& agent : run.swept_agents) {
    for (const std::string& option : agent.options) {
      if (setting_named(values, option) == nullptr) {
        values.push_back({option, ""});
      }
    }
  }
  if (const SweptAgent* agent = swept_agent_of(run, player)) {
    const Spec spec = Spec::parse(run.players[player].spec);
    for (const std::string& option : agent->options) {
      if (const Spec::Setting* setting = setting_named(spec.settings, option)) {
        setting_named(values, option)->value = setting->value;
      }
    }
  }
  return values;
}

KeyColumns varied_and_swept_values(const RunRecord& run, std::optional<int> player) {
  KeyColumns values = run.variant ? run.variant->options : KeyColumns();
  for (const Spec::Setting& swept : player ? swept_values(run, *player) : KeyColumns()) {
    // A game and an agent may have options of the same name.
    if (Spec::Setting* varied = setting_named(values, swept.name)) {
      varied->name = "game_" + varied->name;
    }
    values.push_back(swept);
  }
  return values;
}

std::string variant_label(const RunRecord& run) {
  const bool is_named_by_options = run.variant && !run.variant->options.empty() &&
                                   setting_named(run.variant->options, "game") == nullptr;
  return is_named_by_options ? Spec{"", run.variant->options}.text().substr(1) : run.game;
}

KeyColumns key_columns(const LoggedRun& run, std::optional<int> player) {
  KeyColumns columns = {{"game", run.game}, {"run", std::to_string(run.id)}};
  for (const Spec::Setting& value : varied_and_swept_values(run, player)) {
    if (value.name != "game") {
      columns.push_back(value);
    }
  }
  return columns;
}

std::optional<double> numeric_value(std::string_view value) {
  const auto time = parse_duration(value);
  return time ? std::optional(time->count()) : parse_real(value);
}

std::string csv_value(std::string_view value) {
  if (const auto integer = parse_integer(value)) {
    return std::to_string(*integer);
  }
  const auto number = numeric_value(value);
  return number ? fmt::format("{}", *number) : csv_text(value);
}

}  // namespace ludolab::lab
