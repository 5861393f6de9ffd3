#include "ludolab/records/game_export.hpp"

#include <fmt/core.h>

#include "ludolab/records/entry.hpp"
#include "ludolab/records/formats.hpp"
#include "ludolab/records/jsonl.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

void check_every_game_has_a_result(const GameExport& source, const Format& format) {
  std::int64_t unfinished = 0;
  source.log.for_each_game(source.run, [&](const GameRecord& record) {
    unfinished += record.reason == kUnfinishedReason ? 1 : 0;
  });
  if (unfinished > 0) {
    throw InputError(
        fmt::format("{} gives every game a result, and run {} has {} without one; pgn and "
                    "transcript can hold those",
                    format.title, source.run.id, count_of(unfinished, "game")));
  }
}

void write_each_game(const GameExport& source, const Format& format, bool as_json_list,
                     std::ostream& out) {
  // The error is thrown after the loop, since the reader would report it as damage to the log.
  std::string refusal;
  source.log.for_each_game(source.run, [&](const GameRecord& record) {
    // A run that is still playing may have more games than the header counts.
    if (record.slot.index >= source.run.games || !refusal.empty()) {
      return;
    }
    try {
      const std::string text =
          format.write({source.game, source.run, record, source.notation, source.with_search});
      out << (as_json_list && record.slot.index > 0 ? "," : "")
          << (as_json_list ? trim(text) : text);
    } catch (const InputError& error) {
      refusal = error.what();
    }
  });
  if (!refusal.empty()) {
    throw InputError(refusal);
  }
}

}  // namespace

void GameExport::write(std::string_view format, std::ostream& out) const {
  const Format& chosen = format_for(game, format);
  if (!chosen.is_writable()) {
    throw InputError(fmt::format("the format {} can only be read", format));
  }
  if (chosen.needs_results) {
    check_every_game_has_a_result(*this, chosen);
  }
  if (chosen.write_header != nullptr) {
    out << chosen.write_header(run);
  }
  if (chosen.write != nullptr) {
    write_each_game(*this, chosen, false, out);
  }
}

std::vector<std::string> GameExport::tags_left_out(std::string_view format) const {
  const Format& chosen = format_for(game, format);
  std::vector<std::string> names = run.tags.names;
  std::erase_if(names, [&](const std::string& name) {
    return chosen.write == nullptr || (chosen.holds_tag != nullptr && chosen.holds_tag(name));
  });
  return names;
}

void GameExport::write_json(std::ostream& out) const {
  out << fmt::format(R"({{"run":{},"games":[)", run.id);
  write_each_game(*this, kJsonLines, true, out);
  out << "]}\n";
}

}  // namespace ludolab::records
