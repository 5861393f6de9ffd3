#include "ludolab/cluster/messages.hpp"

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/common.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

// NOLINTBEGIN(clang-analyzer-core.CallAndMessage): it cannot see cereal read a size

// The structured bindings stop compiling when a field is added, so that none is left out by
// mistake.
namespace ludolab {

template <class Archive>
void serialize(Archive& archive, Slot& slot) {
  auto& [index, round, rotation, players] = slot;
  archive(index, round, rotation, players);
}

template <class Archive>
void serialize(Archive& archive, Assignment& assignment) {
  auto& [position, moves] = assignment.opening;
  archive(assignment.slot, position, moves);
}

template <class Archive>
void serialize(Archive& archive, PlyRecord& ply) {
  auto& [move, mover, score, depth, nodes, microseconds, visits, pv, own_score] = ply;
  archive(move, mover, score, depth, nodes, microseconds, visits, pv, own_score);
}

template <class Archive>
void serialize(Archive& archive, GameRecord& game) {
  auto& [slot, seed, start, opening_plies, plies, winners, forfeit, reason, fault, end, tags] =
      game;
  // Only imported games have tags.
  archive(slot, seed, start, opening_plies, plies, winners, forfeit, reason, fault, end);
}

template <class Archive>
void serialize(Archive& archive, PlayerRecord& player) {
  auto& [name, spec, weights_hash, weights_bytes, engine_name, engine_files] = player;
  archive(name, spec, weights_hash, weights_bytes, engine_name, engine_files);
}

/// The book is not sent, since each assignment includes its opening.
template <class Archive>
void serialize(Archive& archive, BatchSettings& settings) {
  auto& [games, seed, opening_plies, max_plies, threads, challengers, margin, adjudication, book,
         shuffle_book, explore] = settings;
  auto& [win, draw, moves, draw_after] = adjudication;
  archive(seed, max_plies, margin, win, draw, moves, draw_after, explore);
}

namespace cluster {

template <class Archive>
void serialize(Archive& archive, Hello& hello) {
  archive(hello.version, hello.host, hello.cores);
}

template <class Archive>
void serialize(Archive& archive, BatchSetup& setup) {
  archive(setup.game_spec, setup.players, setup.settings, setup.threads);
}

template <class Archive>
void serialize(Archive& archive, Assignments& games) {
  archive(games.assignments);
}

template <class Archive>
void serialize(Archive& archive, FinishedGames& finished) {
  archive(finished.records, finished.wanted);
}

template <class Archive>
void serialize(Archive& archive, Failure& failed) {
  archive(failed.cause);
}

template <class Archive, class Signal>
  requires std::is_empty_v<Signal>
void serialize(Archive& /*archive*/, Signal& /*signal*/) {}

std::string encode(const Message& message) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive{bytes}(message);
  return std::move(bytes).str();
}

Message decode(std::string bytes) {
  std::istringstream stream(std::move(bytes));
  Message message;
  cereal::BinaryInputArchive{stream}(message);
  return message;
}

}  // namespace cluster
}  // namespace ludolab

// NOLINTEND(clang-analyzer-core.CallAndMessage)
