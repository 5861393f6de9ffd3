#include "ludolab/selfplay/log/schema.hpp"

#include <array>
#include <fstream>

#include <fmt/core.h>
#include <unistd.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

using Access = sqlite::Database::Access;

constexpr std::int64_t kApplicationId = 0x4c55444f;  // "LUDO"

// docs/run-log.md describes the columns. A game is one row, with its plies in JSON arrays: a row
// for each ply would make logging slower than playing. The view `plies` unfolds them.
constexpr const char* kSchema = R"sql(
CREATE TABLE runs (
  run INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  game TEXT NOT NULL,
  game_spec TEXT NOT NULL,
  seats INTEGER NOT NULL,
  planned INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  opening_plies INTEGER NOT NULL,
  book_hash TEXT REFERENCES books,
  max_plies INTEGER NOT NULL,
  threads INTEGER NOT NULL,
  settings TEXT NOT NULL,
  command TEXT NOT NULL,
  folder TEXT NOT NULL,
  version TEXT NOT NULL,
  program_hash TEXT NOT NULL,
  processor TEXT NOT NULL,
  started TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  notes TEXT NOT NULL DEFAULT ''
);
CREATE TABLE books (
  hash TEXT PRIMARY KEY,
  file TEXT NOT NULL
);
CREATE TABLE weights (
  hash TEXT PRIMARY KEY,
  file TEXT NOT NULL
);
CREATE TABLE agents (
  run INTEGER NOT NULL REFERENCES runs,
  agent INTEGER NOT NULL,
  name TEXT NOT NULL,
  spec TEXT NOT NULL,
  weights_hash TEXT REFERENCES weights,
  engine_name TEXT,
  engine_files TEXT,
  PRIMARY KEY (run, agent)
);
CREATE TABLE games (
  run INTEGER NOT NULL REFERENCES runs,
  game_index INTEGER NOT NULL,
  round INTEGER NOT NULL,
  rotation INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  agents TEXT NOT NULL,
  winners TEXT NOT NULL,
  forfeit INTEGER,
  reason TEXT NOT NULL,
  fault TEXT,
  start_position TEXT,
  final_position TEXT NOT NULL,
  opening_plies INTEGER NOT NULL,
  moves TEXT NOT NULL,
  movers TEXT NOT NULL,
  scores TEXT NOT NULL,
  depths TEXT NOT NULL,
  nodes TEXT NOT NULL,
  microseconds TEXT NOT NULL,
  visits TEXT,
  tags TEXT,
  pvs TEXT,
  own_scores TEXT,
  PRIMARY KEY (run, game_index)
);
)sql";

constexpr std::string_view kAddedInVersion4 = R"sql(
CREATE TABLE annotations (
  run INTEGER NOT NULL REFERENCES runs,
  game_index INTEGER NOT NULL,
  judge_hash TEXT NOT NULL,
  judge TEXT NOT NULL,
  threshold REAL NOT NULL,
  worst_loss REAL NOT NULL,
  scores TEXT NOT NULL,
  losses TEXT NOT NULL,
  best TEXT NOT NULL,
  PRIMARY KEY (run, game_index, judge_hash)
);
CREATE VIEW plies AS
SELECT run, game_index, ply.key AS ply, ply.value AS move, ply.key < opening_plies AS opening,
  json_extract(movers, ply.fullkey) AS mover,
  json_extract(scores, ply.fullkey) AS score,
  json_extract(depths, ply.fullkey) AS depth,
  json_extract(nodes, ply.fullkey) AS nodes,
  json_extract(microseconds, ply.fullkey) AS microseconds,
  json_extract(pvs, ply.fullkey) AS pv,
  json_extract(own_scores, ply.fullkey) AS own_score
FROM games, json_each(moves) AS ply;
)sql";

/// What turns version 1 into 2, and so on.
constexpr std::array<const char*, kLogVersion - 1> kMigrations = {
    "ALTER TABLE games ADD COLUMN visits TEXT", "ALTER TABLE games ADD COLUMN tags TEXT",
    "ALTER TABLE games ADD COLUMN pvs TEXT; ALTER TABLE games ADD COLUMN own_scores TEXT;"
    " DROP VIEW IF EXISTS plies"};

/// Whether the file holds nothing yet. Throws if it holds something that we must not touch.
bool is_blank(sqlite::Database& log) {
  // A single statement reads a consistent snapshot, even while another process creates the log.
  sqlite::Statement header(
      log,
      "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
      " FROM pragma_application_id, pragma_user_version");
  header.step();
  if (header.integer(0) == 0 && header.integer(2) == 0) {
    return true;
  }
  if (header.integer(0) != kApplicationId) {
    throw InputError(fmt::format("{} is a database, but not a ludolab log", log.name()));
  }
  if (header.integer(1) > kLogVersion) {
    throw InputError(fmt::format("log {} has version {}, and this ludolab reads up to version {}",
                                 log.name(), header.integer(1), kLogVersion));
  }
  return false;
}

bool is_in_wal_mode(const std::filesystem::path& path) {
  constexpr int kWriteVersionOffset = 18;
  return std::ifstream(path, std::ios::binary).seekg(kWriteVersionOffset).get() == 2;
}

/// SQLite takes a file of one byte for an empty database, and would overwrite it.
void reject_one_byte_file(const std::filesystem::path& path) {
  std::error_code missing;
  if (std::filesystem::file_size(path, missing) == 1) {
    throw InputError(fmt::format("{} is not a ludolab log", quote(path.string())));
  }
}

}  // namespace

sqlite::Database open_log_for_reading(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) {
    throw InputError(fmt::format("there is no log {}; 'tournament' and 'selfplay' make one",
                                 quote(path.string())));
  }
  // An older log is in WAL mode, whose lock files SQLite cannot create in a read-only folder. If
  // they don't exist, no run is writing, so the log can be opened as immutable.
  const bool frozen = access(std::filesystem::absolute(path).parent_path().c_str(), W_OK) != 0 &&
                      is_in_wal_mode(path) &&
                      !std::filesystem::exists(path.string() + "-wal", ignored);
  sqlite::Database log(path, frozen ? Access::kFrozen : Access::kExisting);
  log.execute("PRAGMA query_only = ON");
  if (is_blank(log)) {
    throw InputError(fmt::format("{} is empty, not a ludolab log", log.name()));
  }
  return log;
}

sqlite::Database open_log_for_writing(const std::filesystem::path& path) {
  reject_one_byte_file(path);
  sqlite::Database log(path, Access::kCreate);
  if (is_blank(log)) {
    // A game takes a kilobyte or more, so SQLite's usual 4 KiB would cost a write for every few.
    log.execute("PRAGMA page_size = 16384");
    log.transaction([&] {
      if (is_blank(log)) {
        log.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {} {}",
                                kApplicationId, kLogVersion, kSchema, kAddedInVersion4));
      }
    });
  }
  const auto version = [&] { return log.integer_of("PRAGMA user_version"); };
  if (version() < kLogVersion) {
    log.transaction([&] {
      for (std::int64_t from = version(); from > 0 && from < kLogVersion; ++from) {
        log.execute(fmt::format("{}; {} PRAGMA user_version = {}", kMigrations[from - 1],
                                from == 3 ? kAddedInVersion4 : "", from + 1));
      }
    });
  }
  log.use_rollback_journal();
  // Without cache spills, readers wait only while a transaction commits.
  // The cache of 6 MB holds a whole transaction of fast games.
  log.execute("PRAGMA synchronous = FULL; PRAGMA cache_spill = OFF; PRAGMA cache_size = -6000");
  return log;
}

}  // namespace ludolab
