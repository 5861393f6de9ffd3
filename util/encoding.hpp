#pragma once

#include <istream>
#include <string>

namespace ludolab::records {

/// UTF-8 or UTF-16 if the bytes are that. Else GB18030, which includes GBK, or Big5 if they
/// `may_be_chinese`, and Windows-1252 as the last resort.
std::string guess_encoding(std::istream& bytes, bool may_be_chinese);

}  // namespace ludolab::records
