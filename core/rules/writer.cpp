#include <fmt/core.h>

#include "ludolab/core/board/cell_list.hpp"
#include "ludolab/core/rules/board.hpp"
#include "ludolab/core/rules/directions.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/core/rules/settings.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::race {
namespace {

/// Returns a `key = "text"` line, or nothing for an empty text.
std::string text_line(std::string_view key, std::string_view text) {
  return text.empty() ? "" : fmt::format("{} = {}\n", key, toml_string(text));
}

std::string list_line(std::string_view key, std::vector<std::string> texts) {
  if (texts.size() < 2) {
    return texts.empty() ? "" : text_line(key, texts.front());
  }
  for (std::string& text : texts) {
    text = toml_string(text);
  }
  return fmt::format("{} = [{}]\n", key, join(texts, ", "));
}

std::string setting_lines(const Spec& spec) {
  std::string text;
  for (const auto& [name, value] : spec.settings) {
    const bool is_bare = parse_integer(value) || value == "true" || value == "false";
    text += fmt::format("{} = {}\n", name, is_bare ? value : toml_string(value));
  }
  return text;
}

std::string kind_lines(const Rules& rules, const Army& army) {
  const auto line = [&](std::string_view key, std::vector<Point> Movement::*directions) {
    std::vector<std::string> phrases;
    for (const DirectionWords& words : words_for(rules, army.kind, directions)) {
      phrases.push_back(words.phrase);
    }
    return list_line(key, phrases);
  };
  const Movement& movement = rules.movements[army.movement];
  return fmt::format(
      "\n[pieces.{}]\n{}{}{}", army.kind, line("steps", &Movement::steps),
      line("jumps", &Movement::jump_directions),
      movement.jumps() ? setting_lines(Spec::parse(settings_of(movement).full_spec())) : "");
}

std::string army_lines(const Rules& rules, const Army& army) {
  const Grid& grid = rules.grid;
  const bool crosses = in_order(army.target) == opposite_cells(grid, army.camp());
  return fmt::format("\n[[army]]\nseat = {}\nletter = \"{}\"\n", army.seat, army.letter) +
         text_line("piece", rules.first_of_each_kind().size() > 1 ? army.kind : "") +
         text_line("camp", cells_text(grid, army.camp())) +
         (army.in_hand > 0 ? fmt::format("drops = {}\n", army.in_hand) : "") +
         text_line("target", crosses ? "opposite" : cells_text(grid, army.target)) +
         text_line("tip", army.tip == natural_tip(grid, army) ? "" : point_text(army.tip)) +
         text_line("label", army.label) +
         text_line("colour", army.colour ? name_of(*army.colour) : "");
}

}  // namespace

std::string rule_file_text(const Design& design) {
  const Rules& rules = design.rules;
  std::vector<std::string> colours;
  colours.reserve(rules.seats);
  for (Seat seat = 0; seat < rules.seats; ++seat) {
    colours.emplace_back(name_of(rules.colour_of(seat)));
  }
  std::string text = rule_file_heading(kRaceVersion) + text_line("name", design.name) +
                     text_line("summary", design.summary) + text_line("legend", rules.legend) +
                     list_line("seats", colours) + "\n[board]\n" + board_text(rules.grid);
  for (const Army* army : rules.first_of_each_kind()) {
    text += kind_lines(rules, *army);
  }
  text += "\n[rules]\n" + setting_lines(Spec::parse(settings_of(rules).full_spec()));
  for (const Army& army : rules.armies) {
    text += army_lines(rules, army);
  }
  return text;
}

std::string rule_file_text(const Spec& variant) {
  return rule_file_heading(kRaceVersion) + text_line("base", variant.name) + "\n[options]\n" +
         setting_lines(variant);
}

}  // namespace ludolab::race
