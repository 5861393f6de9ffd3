#pragma once

#include "ludolab/records/format.hpp"

// WTHOR is the French Othello Federation's database. Each of its files has a header and then
// records of a fixed size.

namespace ludolab::othello {

bool is_wthor(const std::filesystem::path& path);
/// Takes the names of players and events from WTHOR.JOU and WTHOR.TRN, if `folder` has them.
void read_wthor(std::istream& bytes, const std::filesystem::path& folder,
                const records::RecordSink& sink);
std::string write_wthor_header(const LoggedRun& run);
std::string write_wthor(const records::Entry& entry);
std::string write_wthor_players(const LoggedRun& run);
std::string write_wthor_tournaments(const LoggedRun& run);
bool wthor_holds_tag(std::string_view name);

inline constexpr records::Format kWthor = {.name = "wthor",
                                           .title = "WTHOR",
                                           .read_binary = read_wthor,
                                           .matches_file = is_wthor,
                                           .write_header = write_wthor_header,
                                           .write = write_wthor,
                                           .is_binary = true,
                                           .needs_results = true,
                                           .holds_tag = wthor_holds_tag};

/// The file WTHOR.JOU, which names the players that the games give by number.
inline constexpr records::Format kWthorPlayers = {.name = "wthor-players",
                                                  .title = "WTHOR.JOU",
                                                  .write_header = write_wthor_players,
                                                  .is_binary = true};

/// The file WTHOR.TRN, which does the same for events.
inline constexpr records::Format kWthorTournaments = {.name = "wthor-tournaments",
                                                      .title = "WTHOR.TRN",
                                                      .write_header = write_wthor_tournaments,
                                                      .is_binary = true};

}  // namespace ludolab::othello
