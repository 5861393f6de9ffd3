#pragma once

#include <filesystem>
#include <istream>
#include <ostream>
#include <span>
#include <string>
#include <string_view>

#include "ludolab/records/record.hpp"
#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/util/text_stream.hpp"

namespace ludolab::records {

/// One game to write.
struct Entry {
  const LoadedGame& game;
  const LoggedRun& run;
  const GameRecord& record;
  std::string_view notation;  ///< of Xiangqi's moves in PGN
  bool with_search = false;   ///< in JSON Lines and PGN

  [[nodiscard]] const std::string& name(Seat seat) const {
    return run.players[record.slot.players[seat]].name;
  }
  [[nodiscard]] bool is_unfinished() const { return record.reason == kUnfinishedReason; }
};

struct Format {
  std::string_view name;
  std::string_view game;  ///< empty if it suits any
  /// Null for a binary format, and for one that is only written.
  void (*read)(TextStream&, const LoadedGame&, const RecordSink&);
  /// Throws an InputError for a game that the format cannot hold.
  std::string (*write)(const Entry&);
  std::string (*heading)(const LoggedRun&) = nullptr;

  /// Throws an InputError if it is not for this game.
  void check_suits(const LoadedGame& loaded) const;
};

std::span<const Format> all_formats();
/// Throws an InputError that names the nearest.
const Format& find_format(std::string_view name);
/// By how a text begins.
const Format& guess_format(std::string_view head, const LoadedGame& game);

// The formats' own parts.

void read_csv(TextStream& text, const LoadedGame& game, const RecordSink& sink);
bool is_csv(std::string_view head);
std::string csv_heading(const LoggedRun& run);
std::string csv_entry(const Entry& entry);

void read_jsonl(TextStream& text, const LoadedGame& game, const RecordSink& sink);
std::string jsonl_entry(const Entry& entry);

/// PGN, numbered moves without tags, and the container `FORMAT WXF`.
void read_pgn(TextStream& text, const LoadedGame& game, const RecordSink& sink);
std::string pgn_entry(const Entry& entry);
std::string wxf_entry(const Entry& entry);

/// GGF and SGF, which share their syntax.
void read_game_trees(TextStream& text, const LoadedGame& game, const RecordSink& sink);
std::string ggf_entry(const Entry& entry);
std::string sgf_entry(const Entry& entry);

/// A game a line, and OBF.
void read_transcripts(TextStream& text, const LoadedGame& game, const RecordSink& sink);
void add_transcript(std::string_view text, const LoadedGame& game, Record& record);
std::string transcript_entry(const Entry& entry);
std::string obf_entry(const Entry& entry);

bool is_wthor(const std::filesystem::path& path);
/// The names come from a WTHOR.JOU in `folder`, if there is one.
void read_wthor(std::istream& bytes, const std::filesystem::path& folder, const RecordSink& sink);
std::string wthor_heading(const LoggedRun& run);
std::string wthor_entry(const Entry& entry);
/// That WTHOR.JOU.
std::string wthor_players(const LoggedRun& run);

}  // namespace ludolab::records
