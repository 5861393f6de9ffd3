#include "ludolab/cli/manual.hpp"

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/workflows/machine.hpp"

namespace ludolab::cli {
namespace {

/// Escapes text for roff. The leading zero-width character keeps it from being read as a request.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    if (letter == '\\') {
      escaped += "\\e";
    } else if (letter == '-') {
      escaped += "\\-";
    } else if (letter == '\'') {
      escaped += "\\(aq";
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

std::string manual_entry(std::string_view term, std::string_view value, std::string_view text) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(term), roff(value), roff(text));
}

std::string manual_section(const Command& command) {
  std::string usage = command.name;
  std::string entries;
  for (const Flag& flag : command.flags) {
    const bool is_positional = !flag.name.starts_with('-');
    if (is_positional) {
      usage += flag.required ? " " + flag.name : " [" + flag.name + "]";
    }
    entries += manual_entry(flag.name, is_positional ? "" : flag.placeholder, flag.help);
  }
  return fmt::format(".SS {}\n{}.\n{}.PP\n.EX\n{}\n.EE\n", roff(usage), roff(command.summary),
                     entries, roff("ludolab " + command.example));
}

template <class Kinds>
std::string manual_list(const Kinds& kinds) {
  std::string text;
  for (const auto& kind : kinds) {
    text += manual_entry(kind.name, "", kind.summary);
  }
  return text;
}

}  // namespace

std::string manual(std::span<const Command> commands, const Registry& registry) {
  std::string sections;
  for (const Command& command : commands) {
    sections += manual_section(command);
  }
  return fmt::format(R"(.\" -*- coding: UTF-8 -*-
.TH LUDOLAB 6 "" "ludolab {}"
.nh
.ad l
.SH NAME
ludolab \- AI research on abstract board games
.SH SYNOPSIS
.B ludolab
.I COMMAND
.RI [ ARGUMENTS ]
.SH DESCRIPTION
Plays, solves, tunes and studies board games, and logs their games in an SQLite file.
Results go to standard output, and progress to standard error.
Every command takes \fB\-\-help\fR, \fB\-\-seed\fR \fIN\fR and \fB\-\-json\fR.
Under \fBmpirun\fR(1), the games are spread over the ranks.
.SH COMMANDS
{}.SH GAMES
A GAME is NAME[:option=value,...] or a rule file; \fBludolab games\fR lists the options.
{}.SH AGENTS
An AGENT is NAME[:option=value,...]; \fBludolab agents\fR lists the options.
{}.SH ENVIRONMENT
.TP
.B LUDOLAB_KERNELS
\fBportable\fR, \fBavx2\fR or \fBavx512\fR: the widest that an installed program may use.
.SH EXIT STATUS
0 when done, 2 for wrong input, 130 when interrupted, and 1 for any other failure.
.SH SEE ALSO
The manual in \fIshare/doc/ludolab\fR, beside the program's \fIbin\fR folder.
)",
                     version(), sections, manual_list(registry.games()),
                     manual_list(agent_kinds(registry)));
}

}  // namespace ludolab::cli
