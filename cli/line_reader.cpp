#include "ludolab/cli/line_reader.hpp"

#include <algorithm>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <stop_token>
#include <utility>

#include <fmt/core.h>
#include <histedit.h>
#include <termios.h>
#include <unistd.h>

#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/runtime.hpp"

namespace ludolab::cli {
namespace {

class StreamLineReader final : public LineReader {
 public:
  StreamLineReader(std::istream& in, std::ostream& out) : in_(in), out_(out) {}

  std::optional<std::string> read(const std::string& prompt) override {
    out_ << prompt << std::flush;
    std::string line;
    return std::getline(in_, line) ? std::optional(line) : std::nullopt;
  }

 private:
  std::istream& in_;
  std::ostream& out_;
};

/// Makes this thread's locale UTF-8, like all of ludolab's text. In the C locale, libedit would
/// drop every character outside ASCII.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(previous_); }

 private:
  std::unique_ptr<std::remove_pointer_t<locale_t>, void (*)(locale_t)> locale_{
      newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr), freelocale};
  locale_t previous_ = uselocale(locale_.get());
};

/// Reads from the terminal with libedit.
///
/// libedit's own signal handlers (EL_SIGNAL) pass each signal on to the whole process group, so
/// terminating ludolab would terminate its caller. Ctrl-C and Ctrl-Z are therefore bound as keys.
class LineEditor final : public LineReader {
 public:
  LineEditor(std::FILE* file, std::ostream& out, Completions completions)
      : out_(out), completions_(std::move(completions)) {
    constexpr int kHistoryLines = 1000;
    const Utf8Locale utf8;
    tcgetattr(STDIN_FILENO, &original_modes_);
    editor_.reset(el_init("ludolab", stdin, file, stderr));
    if (!editor_ || !history_) {
      throw std::bad_alloc();
    }
    HistEvent event;
    ::history(history_.get(), &event, H_SETSIZE, kHistoryLines);
    ::history(history_.get(), &event, H_SETUNIQUE, 1);
    EditLine* const editor = editor_.get();
    el_set(editor, EL_CLIENTDATA, this);
    el_set(editor, EL_HIST, ::history, history_.get());
    el_set(
        editor, EL_PROMPT, +[](EditLine* from) { return owner(from).prompt_.data(); });
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_source(editor, nullptr);
    el_set(editor, EL_SETTY, "-d", "-isig", nullptr);
    bind<&LineEditor::complete>(L"^I", L"complete");
    bind<&LineEditor::interrupt>(L"^C", L"interrupt");
    bind<&LineEditor::suspend>(L"^Z", L"suspend");
  }

  std::optional<std::string> read(const std::string& prompt) override {
    const Utf8Locale utf8;
    // A signal from another process must not leave the terminal in raw mode.
    const GracefulStop signals({});
    const std::stop_callback on_signal(signals.token(), [this] {
      tcsetattr(STDIN_FILENO, TCSANOW, &original_modes_);
      std::_Exit(kInterruptedStatus);
    });
    prompt_ = prompt;
    out_.flush();
    // libedit prints the prompt before it enters raw mode, and a key typed in between would be
    // lost.
    el_set(editor_.get(), EL_PREP_TERM, 1);
    int length = 0;
    const char* const typed = el_gets(editor_.get(), &length);
    if (std::exchange(interrupted_, false)) {
      throw Interrupted("interrupted");
    }
    if (typed == nullptr) {
      return std::nullopt;
    }
    std::string line(trim(typed));
    if (HistEvent event; !line.empty()) {
      ::history(history_.get(), &event, H_ENTER, line.c_str());
    }
    return line;
  }

 private:
  static LineEditor& owner(EditLine* editor) {
    void* data = nullptr;
    el_get(editor, EL_CLIENTDATA, &data);
    return *static_cast<LineEditor*>(data);
  }

  /// `kAction` returns one of libedit's CC_ codes. libedit keeps the pointer `name`.
  template <unsigned char (LineEditor::*kAction)()>
  void bind(const wchar_t* key, const wchar_t* name) {
    el_wset(
        editor_.get(), EL_ADDFN, name, name,
        +[](EditLine* from, wint_t /*key*/) { return (owner(from).*kAction)(); });
    el_wset(editor_.get(), EL_BIND, key, name, nullptr);
  }

  /// Extends the text before the cursor as far as its completions agree, or else lists them.
  unsigned char complete() {
    const LineInfo* const line = el_line(editor_.get());
    const std::string typed(line->buffer, line->cursor);
    std::vector<std::string> matches = starting_with(completions_(), typed);
    if (matches.empty()) {
      return CC_ERROR;
    }
    std::ranges::sort(matches);
    const std::string& first = matches.front();
    const std::string common(first.begin(), std::ranges::mismatch(first, matches.back()).in1);
    if (common.size() > typed.size() || matches.size() == 1) {
      el_deletestr(editor_.get(), static_cast<int>(count_characters(typed)));
      el_insertstr(editor_.get(), common.c_str());
      return CC_REFRESH;
    }
    constexpr std::size_t kMostListed = 100;
    if (const std::size_t count = matches.size(); count > kMostListed) {
      matches.resize(kMostListed);
      matches.push_back(fmt::format("and {} more", count - kMostListed));
    }
    out_ << '\n' << wrap(join(matches, " "), kTextWidth) << '\n' << std::flush;
    return CC_REDISPLAY;
  }

  unsigned char interrupt() {
    interrupted_ = true;
    return CC_EOF;
  }

  unsigned char suspend() {
    el_set(editor_.get(), EL_PREP_TERM, 0);
    kill(0, SIGTSTP);
    el_set(editor_.get(), EL_PREP_TERM, 1);
    return CC_REDISPLAY;
  }

  std::ostream& out_;
  Completions completions_;
  std::string prompt_;
  bool interrupted_ = false;
  termios original_modes_{};
  std::unique_ptr<::History, void (*)(::History*)> history_{history_init(), history_end};
  std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{nullptr, el_end};
};

}  // namespace

std::vector<std::string> starting_with(std::vector<std::string> texts, std::string_view prefix) {
  std::erase_if(texts, [start = lowercase(prefix)](const std::string& text) {
    return !lowercase(text).starts_with(start);
  });
  return texts;
}

std::unique_ptr<LineReader> make_line_reader(std::istream& in, std::ostream& out,
                                             LineReader::Completions completions) {
  std::FILE* const file = &out == &std::cout ? stdout : stderr;
  if (&in == &std::cin && (&out == &std::cout || &out == &std::cerr) && isatty(STDIN_FILENO) != 0 &&
      isatty(fileno(file)) != 0) {
    return std::make_unique<LineEditor>(file, out, std::move(completions));
  }
  return std::make_unique<StreamLineReader>(in, out);
}

}  // namespace ludolab::cli
