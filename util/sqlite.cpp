#include "ludolab/util/sqlite.hpp"

#include <stdexcept>

#include <fmt/core.h>
#include <sqlite3.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::sqlite {
namespace {

/// The timeout is an hour, so that another program's long query delays a run but does not end it.
constexpr int kBusyTimeoutMilliseconds = 3'600'000;

/// Prefixes a folder and escapes every byte, so that SQLite gives no file name a special meaning.
std::string uri_of(const std::filesystem::path& path) {
  std::string uri = "file:";
  for (const char byte : (std::filesystem::path(".") / path).string()) {
    uri += fmt::format("%{:02x}", static_cast<unsigned char>(byte));
  }
  return uri;
}

}  // namespace

void Database::Close::operator()(sqlite3* handle) const { sqlite3_close_v2(handle); }

Database::Database(const std::filesystem::path& path, Access access) : name_(quote(path.string())) {
  const int mode = access == Access::kFrozen ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  const std::string uri = uri_of(path) + (access == Access::kFrozen ? "?immutable=1" : "");
  sqlite3* handle = nullptr;
  const int status = sqlite3_open_v2(
      uri.c_str(), &handle,
      SQLITE_OPEN_URI | mode | (access == Access::kCreate ? SQLITE_OPEN_CREATE : 0), nullptr);
  handle_.reset(handle);
  check(status);
  sqlite3_busy_timeout(handle, kBusyTimeoutMilliseconds);
}

void Database::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) {
    return;
  }
  const std::string message = fmt::format("log {}: {}", name_, sqlite3_errmsg(handle_.get()));
  if (sqlite3_extended_errcode(handle_.get()) == SQLITE_READONLY_DBMOVED) {
    throw FileGone(name_);
  }
  if (status == SQLITE_NOTADB || status == SQLITE_CANTOPEN || status == SQLITE_CORRUPT ||
      status == SQLITE_READONLY) {
    throw InputError(message);
  }
  throw std::runtime_error(message);
}

void Database::execute(const std::string& sql) {
  check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Database::integer_of(std::string_view query) {
  Statement statement(*this, query);
  return statement.step() ? statement.integer(0) : 0;
}

void Database::roll_back() noexcept {
  sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Database::use_rollback_journal() {
  // While another process has an older log open in write-ahead mode, the mode cannot change.
  const int status =
      sqlite3_exec(handle_.get(), "PRAGMA journal_mode = DELETE", nullptr, nullptr, nullptr);
  check(status == SQLITE_BUSY ? SQLITE_OK : status);
}

void Database::check_in_place() const {
  int has_moved = 0;
  sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  if (has_moved != 0) {
    throw FileGone(name_);
  }
}

void Statement::Finalize::operator()(sqlite3_stmt* handle) const { sqlite3_finalize(handle); }

Statement::Statement(Database& database, std::string_view sql) : database_(database) {
  sqlite3_stmt* handle = nullptr;
  database.check(sqlite3_prepare_v2(database.handle_.get(), sql.data(),
                                    static_cast<int>(sql.size()), &handle, nullptr));
  handle_.reset(handle);
}

void Statement::restart() { sqlite3_reset(handle_.get()); }

void Statement::bind_null(int index) { database_.check(sqlite3_bind_null(handle_.get(), index)); }

void Statement::bind_integer(int index, std::int64_t value) {
  database_.check(sqlite3_bind_int64(handle_.get(), index, value));
}

void Statement::bind(int index, std::string_view value) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLITE_TRANSIENT is such a cast
  database_.check(sqlite3_bind_text64(handle_.get(), index, value.empty() ? "" : value.data(),
                                      value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(int index, BorrowedText value) {
  database_.check(sqlite3_bind_text64(handle_.get(), index,
                                      value.text.empty() ? "" : value.text.data(),
                                      value.text.size(), SQLITE_STATIC, SQLITE_UTF8));
}

void Statement::bind(int index, Blob value) {
  database_.check(sqlite3_bind_blob64(handle_.get(), index, value.bytes.data(), value.bytes.size(),
                                      SQLITE_TRANSIENT));  // NOLINT(performance-no-int-to-ptr)
}

bool Statement::step() {
  const int status = sqlite3_step(handle_.get());
  database_.check(status);
  return status == SQLITE_ROW;
}

bool Statement::is_null(int column) const {
  return sqlite3_column_type(handle_.get(), column) == SQLITE_NULL;
}

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(handle_.get(), column);
}

std::string Statement::text(int column) const {
  const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(handle_.get(), column));
  return text == nullptr ? "" : text;
}

std::string Statement::bytes(int column) const {
  const auto* first = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
  return {first, first + sqlite3_column_bytes(handle_.get(), column)};
}

}  // namespace ludolab::sqlite
