#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace ludolab::sqlite {

/// The database's file is no longer where it was, so what is written to it would be lost.
class FileGone : public std::runtime_error {
 public:
  explicit FileGone(const std::string& name)
      : std::runtime_error("log " + name + " was deleted or replaced while it was being written") {}
};

/// A connection that closes itself and turns failures into exceptions that name its file.
class Database {
 public:
  enum class Access {
    kCreate,
    kExisting,
    kFrozen,  ///< for a file that nobody can be writing; it needs no lock files beside it
  };

  Database(const std::filesystem::path& path, Access access);

  /// Runs statements that have no parameters.
  void execute(const std::string& sql);
  [[nodiscard]] std::int64_t integer_of(std::string_view query);

  /// Commits all of `work` or, if it throws, nothing.
  template <class Work>
  void transaction(Work work) {
    check_in_place();
    execute("BEGIN IMMEDIATE");
    try {
      work();
      execute("COMMIT");
      check_in_place();
    } catch (...) {
      roll_back();
      throw;
    }
  }

  /// Turns the write-ahead log off: it needs shared memory, so it fails on a network file system.
  void use_rollback_journal();
  /// Throws if the file was deleted or replaced since it was opened.
  void check_in_place() const;

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  friend class Statement;

  struct Close {
    void operator()(sqlite3* handle) const;
  };

  void check(int status) const;
  void roll_back() noexcept;

  std::string name_;
  std::unique_ptr<sqlite3, Close> handle_;
};

/// Bytes that are stored as they are, and not as text.
struct Blob {
  std::string_view bytes;
};

/// Text that SQLite does not copy, so it must last until the statement's last step.
struct BorrowedText {
  std::string_view text;
};

class Statement {
 public:
  Statement(Database& database, std::string_view sql);

  /// Starts the statement over with these parameters.
  template <class... Values>
  Statement& with(const Values&... values) {
    restart();
    int index = 0;
    (bind(++index, values), ...);
    return *this;
  }

  /// Runs up to the next row, and says whether there is one.
  bool step();

  /// Ends the statement, and with it any lock that it holds.
  void restart();

  [[nodiscard]] bool is_null(int column) const;
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] std::string text(int column) const;
  /// The bytes of a blob or a text.
  [[nodiscard]] std::string bytes(int column) const;

 private:
  struct Finalize {
    void operator()(sqlite3_stmt* handle) const;
  };

  void bind_null(int index);
  void bind_integer(int index, std::int64_t value);
  void bind(int index, std::string_view value);
  void bind(int index, BorrowedText value);
  void bind(int index, Blob value);

  template <std::integral Integer>
  void bind(int index, Integer value) {
    bind_integer(index, static_cast<std::int64_t>(value));
  }

  template <class Value>
  void bind(int index, const std::optional<Value>& value) {
    value ? bind(index, *value) : bind_null(index);
  }

  const Database& database_;
  std::unique_ptr<sqlite3_stmt, Finalize> handle_;
};

}  // namespace ludolab::sqlite
