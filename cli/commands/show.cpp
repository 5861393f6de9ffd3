#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/lab/report/board_painter.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/workflows/output_file.hpp"

namespace ludolab::cli {
namespace {

std::string choices_text(const Line& line) {
  const Seat mover = line.to_move();
  if (mover == kNobody) {
    return "Game over: " + outcome_text(line.outcome());
  }
  const std::vector<std::string> legal = move_texts(line.game(), line.legal_moves());
  return fmt::format("{} to move, with {}:\n  {}",
                     mover == kChance ? "Chance" : fmt::format("Seat {}", mover),
                     count_of(std::ssize(legal), mover == kChance ? "outcome" : "legal move"),
                     wrap(join(legal, " "), kTextWidth - 2, "  "));
}

struct Show : PositionArgs {
  std::optional<std::string> svg_path;

  Flags flags() {
    Flag svg = text_flag("--svg", "[FILE]", svg_path, "draw it as SVG, to stdout or to a file");
    svg.values = Flag::Values::kOptional;
    return position_flags({svg});
  }

  void run(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game);
    const Line line = line_in(context, loaded);
    const std::string place = loaded.rules->position_text(line.state());
    Json result = position_json(loaded, line);
    std::string text = fmt::format("{}\nPosition: {}\n{}\n", loaded.rules->diagram(line.state()),
                                   place, choices_text(line));
    if (svg_path) {
      result["svg"] = text =
          lab::position_svg(line, fmt::format("{}: {}", loaded.spec, place)).text();
    }
    if (svg_path && !svg_path->empty()) {
      OutputFile("--svg", *svg_path, OutputFile::Kind::kSvg).write(text);
      text = fmt::format("Wrote {}\n", quote(*svg_path));
    }
    if (context.json) {
      print_json(context.out, result);
    } else {
      context.out << text;
    }
  }
};

}  // namespace

Command show_command() {
  return make_command<Show>("show", "Draw a position, and list its legal moves",
                            "show othello --moves \"f5 d6 c3\"");
}

}  // namespace ludolab::cli
